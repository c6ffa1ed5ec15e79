import type { Act, Refusal, Taken } from "./types";

const RESEND_MS = 1000;

export type Deed = Pick<Act, "by" | "step" | "cue" | "reason">;

interface Queued {
  deed: Deed;
  stamped?: Act;
  settle(reply: Taken | Refusal): void;
}

export function randomWord(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** Sends acts one at a time, since each names the dice commitment that the one before it may replace. */
export class Outbox {
  private readonly queue: Queued[] = [];
  private commitment: string | null = null;

  constructor(private readonly send: (act: Act) => void) {}

  post(deed: Deed): Promise<Taken | Refusal> {
    return new Promise((settle) => {
      if (this.queue.push({ deed, settle }) === 1) this.sendFirst();
    });
  }

  /** Takes the commitment to stamp acts with, or null while the connection is lost. */
  follow(commitment: string | null): void {
    const resumed = this.commitment === null;
    this.commitment = commitment;
    if (resumed) this.sendFirst();
  }

  answer(reply: Taken | Refusal): void {
    const first = this.queue[0];
    if (!first?.stamped || (reply.id ?? first.stamped.id) !== first.stamped.id) return;
    if (reply.type === "refusal" && (reply.fault === "unknown" || reply.fault === "busy")) {
      setTimeout(() => this.queue[0] === first && this.sendFirst(), RESEND_MS);
      return;
    }
    this.queue.shift();
    first.settle(reply);
    this.sendFirst();
  }

  /** An act is stamped once: sent again unchanged, it is applied only once. */
  private sendFirst(): void {
    const first = this.queue[0];
    if (!first || this.commitment === null) return;
    first.stamped ??= {
      type: "act",
      id: randomWord(),
      nonce: randomWord(),
      commitment: this.commitment,
      ...first.deed,
    };
    this.send(first.stamped);
  }
}
