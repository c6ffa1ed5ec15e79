// A table of Counterturn: a GM, five players who each play a character, and perhaps spectators.
import { randomUUID } from "node:crypto";
import { Seat } from "./seat.js";
import { Table } from "./table.js";
import { Tactics } from "./tactics.js";

const SOCKETS_A_SEAT = 100;

export class CounterturnTable extends Table {
  /** Opens one of the plan's `encounters` and starts it, or sits down at the plan's `hosted` table. */
  async join() {
    const { encounters, hosted, spectators = 0 } = this.plan;
    const source = () => ({ text: encounters[this.number % encounters.length], format: "json" });
    const { id, secret } = hosted ?? JSON.parse(await this.http("tables", source()));
    this.id = id;
    this.tactics = new Tactics(this.number + 1);
    this.acknowledged = new Map();
    this.seats = [];
    this.players = new Map();
    this.gm = await this.sit(secret, true);
    const { tokens, seats } = this.gm.view;
    for (const who of Object.keys(tokens).filter((who) => tokens[who].side === "party")) {
      const seat = seats.find(({ combatants }) => combatants.includes(who))?.id;
      const link = await this.gm.ask({ type: "invite", ...(seat ? { seat } : { combatants: [who] }) });
      this.players.set(who, await this.sit(link.secret, this.players.size === 0));
    }
    this.party = this.seats[1];
    for (let n = 0, link; n < spectators; n++) {
      if (n % SOCKETS_A_SEAT === 0) link = await this.gm.ask({ type: "invite", role: "spectator" });
      await this.sit(link.secret, false);
    }
    if (!hosted) await this.gm.ask(this.act("gm", { do: "start" }, (await this.gm.offer()).cue));
  }

  async sit(secret, follows) {
    const { ports, scattered } = this.plan;
    // Pairs of tables go to a node together, so that each node has both rule systems.
    const port = ports[((this.number >> 1) + (scattered ? this.seats.length : 0)) % ports.length];
    this.seats.push(await new Seat(port, this.listener(), follows).hello(this.id, secret));
    return this.seats.at(-1);
  }

  async prepare() {
    await this.settle();
    const { waiting, turn } = this.gm.view;
    const by = waiting?.on ?? turn;
    const seat = this.players.get(by) ?? this.gm;
    // A seat has its offer before its reply. When the floor has passed to another, the latest entry is the cue.
    const { cue, menus } = await seat.offer(this.last && seat !== this.last.seat ? this.gm.entry : undefined);
    const view = (seat === this.gm ? this.gm : this.party).view;
    const { kind, step } = this.tactics.choose(
      view,
      menus.find((menu) => menu.by === by),
    );
    return { kind, seat, by, act: this.act(by, step, cue) };
  }

  play({ seat, act }) {
    this.last = { seat, ...seat.compose(act) };
    return super.play(this.last);
  }

  act(by, step, cue) {
    return { type: "act", by, step, cue, commitment: this.gm.view.commitment, nonce: randomUUID().slice(-12) };
  }

  async settle() {
    if (this.last) this.acknowledged.set(JSON.parse(await this.last.reply).entry, this.last.id);
  }

  /** Reads the log back from the store. Gives the number of events of each command, in the order sent. */
  async audit() {
    await this.settle();
    if (this.acknowledged.size !== this.sent) throw new Error("A command was not acknowledged");
    const lines = (await this.http(`tables/${this.id}/log`)).split("\n");
    return [...this.acknowledged].map(([n, id]) => {
      const entry = JSON.parse(lines[n] || "null");
      if (entry?.command.id !== id) throw new Error(`Entry ${n} was acknowledged, and is not in the store`);
      return entry.events.length;
    });
  }

  async http(path, body) {
    const answer = await fetch(`http://127.0.0.1:${this.plan.ports[0]}/api/${path}`, {
      method: body ? "POST" : "GET",
      headers: { authorization: `Bearer ${this.plan.host_key}`, "content-type": "application/json" },
      body: body && JSON.stringify(body),
    });
    if (!answer.ok) throw new Error(`${path}: ${await answer.text()}`);
    return answer.text();
  }
}
