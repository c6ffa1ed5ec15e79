import { signal } from "@preact/signals";
import type { Tile } from "../../model/tiles";
import type { Stride, Token } from "../../wire/types";

const STRIDE_MS = 110;
const LONGEST_BACKLOG = 40;

/**
 * `WalkAnimation` shows a move step by step. The view already holds where the steps lead, so this only holds tokens
 * back.
 */
export class WalkAnimation {
  readonly underway = signal<Record<string, Tile>>({});
  private backlog: Stride[] = [];
  private pace?: number;

  follow(strides: Stride[], before: Record<string, Token>): void {
    this.backlog.push(...strides);
    const unwatched = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (unwatched || this.backlog.length > LONGEST_BACKLOG) {
      this.stop();
      return;
    }
    const starts = strides.toReversed().map(({ who, to }) => [who, before[who]?.at ?? to]);
    this.underway.value = { ...Object.fromEntries(starts), ...this.underway.value };
    this.pace ??= setInterval(() => this.stride(), STRIDE_MS);
  }

  stop(): void {
    clearInterval(this.pace);
    this.pace = undefined;
    this.backlog = [];
    this.underway.value = {};
  }

  private stride(): void {
    const next = this.backlog.shift();
    if (next) this.underway.value = { ...this.underway.value, [next.who]: next.to };
    else this.stop();
  }
}
