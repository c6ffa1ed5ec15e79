import { randomId } from "../lib/randomId";
import type { Act, Refusal, Taken } from "../wire/types";

const RESEND_MS = 1000;
/** How often a command gets a fresh nonce because others keep rolling. It lets a table of six all roll at once. */
const MOST_RESTAMPS = 5;

/**
 * `Command` is what a seat asks of the table. The outbox makes an `Act` of it, by adding an id, a nonce and the
 * commitment.
 */
export type Command = Pick<Act, "by" | "step" | "cue" | "reason">;

interface Queued {
  command: Command;
  stamped?: Act;
  restamps: number;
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
      if (this.queue.push({ command, settle, restamps: 0 }) === 1) this.sendFirst();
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
    if (reply.type === "refusal" && reply.resend && this.restamp(first, first.stamped)) {
      this.sendFirst();
      return;
    }
    this.queue.shift();
    first.settle(reply);
    this.sendFirst();
  }

  /**
   * Gives an act the new commitment and a fresh nonce. Its id and its cue stay, so it is taken at most once, and for
   * the moment that was meant. This page must have seen the dice key change: otherwise a server could ask for nonces
   * until it liked the roll.
   */
  private restamp(queued: Queued, act: Act): boolean {
    const { commitment } = this;
    if (commitment === null || commitment === act.commitment || queued.restamps++ >= MOST_RESTAMPS) return false;
    queued.stamped = { ...act, commitment, nonce: randomId() };
    return true;
  }

  /** An act keeps its id: however often it is sent, it is applied only once. */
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
