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
  /** Who began the latest move. */
  readonly leader = signal<string | null>(null);
  private together = false;
  private backlog: Stride[] = [];
  private pace?: number;

  /** Those who walk `together` all step at once. Otherwise each step waits for the one before it. */
  follow(strides: Stride[], before: Record<string, Token>, together: boolean): void {
    this.together = together;
    this.leader.value = strides[0]?.who ?? this.leader.value;
    this.backlog.push(...strides);
    const unwatched = document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (unwatched || this.backlog.length > LONGEST_BACKLOG * (together ? Object.keys(this.nextSteps()).length : 1)) {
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
    const next = this.together ? Object.values(this.nextSteps()) : this.backlog.slice(0, 1);
    this.backlog = this.backlog.filter((stride) => !next.includes(stride));
    this.underway.value = { ...this.underway.value, ...Object.fromEntries(next.map(({ who, to }) => [who, to])) };
    if (next.length === 0) this.stop();
  }

  /** Each walker's next step. */
  private nextSteps(): Record<string, Stride> {
    return Object.fromEntries(this.backlog.toReversed().map((stride) => [stride.who, stride]));
  }
}
