export const SEATS = 6;

/**
 * What is the same on every system: a command is done when the last client has its update.
 * A subclass seats its clients in `join()`, and its `prepare()` gives the next command, with its `kind`.
 */
export class Table {
  constructor(plan, number) {
    this.plan = plan;
    this.number = number;
    this.clients = SEATS + (plan.spectators ?? 0);
    this.sent = 0;
  }

  /** For one client to call on each update. */
  listener() {
    let heard = 0;
    return () => {
      if (!this.sent) return; // Others are still sitting down.
      if (++heard !== this.sent) throw new Error("A client got other than one update for a command");
      if (--this.waiting === 0) this.done(performance.now());
    };
  }

  play(command) {
    return this.timed(command.send);
  }

  /** Gives the milliseconds from the sending until the last client has the update. */
  async timed(send) {
    const done = new Promise((resolve) => (this.done = resolve));
    this.waiting = this.clients;
    this.sent++;
    const began = performance.now();
    send();
    return (await done) - began;
  }
}
