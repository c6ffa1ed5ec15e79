import { randomId } from "../lib/randomId";
import type { Act, Refusal, Taken } from "../wire/types";

const RESEND_MS = 1000;

/**
 * `Command` is what a seat asks of the table. The outbox makes an `Act` of it, by adding an id, a nonce and the
 * commitment.
 */
export type Command = Pick<Act, "by" | "step" | "cue" | "reason">;

interface Queued {
  command: Command;
  stamped?: Act;
  settle(reply: Taken | Refusal): void;
}

/**
 * `Outbox` sends commands one at a time, since each names the dice commitment that the one before it may replace. It
 * sends a command again until that is answered.
 */
export class Outbox {
  private readonly queue: Queued[] = [];
  private commitment: string | null = null;

  constructor(private readonly send: (act: Act) => void) {}

  post(command: Command): Promise<Taken | Refusal> {
    return new Promise((settle) => {
      if (this.queue.push({ command, settle }) === 1) this.sendFirst();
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
      id: randomId(),
      nonce: randomId(),
      commitment: this.commitment,
      ...first.command,
    };
    this.send(first.stamped);
  }
}
