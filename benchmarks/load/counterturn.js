// A table of Counterturn: a GM, five players who each play a character, and perhaps spectators.
import { randomUUID } from "node:crypto";
import { Page } from "./page.js";
import { Table } from "./table.js";
import { Tactics } from "./tactics.js";
import { SharedView } from "./view.js";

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
    this.pages = [];
    this.players = new Map();
    const party = new SharedView();
    this.gm = await this.sit(secret, new SharedView());
    const invite = async (whom) => JSON.parse(await this.gm.ask({ type: "invite", ...whom })).secret;
    const { tokens, seats } = this.gm.shared.view;
    for (const who of Object.keys(tokens).filter((who) => tokens[who].side === "party")) {
      const seat = seats.find(({ combatants }) => combatants.includes(who))?.id;
      this.players.set(who, await this.sit(await invite(seat ? { seat } : { combatants: [who] }), party));
    }
    for (let n = 0, link; n < spectators; n++) {
      if (n % SOCKETS_A_SEAT === 0) link = await invite({ role: "spectator" });
      await this.sit(link, party);
    }
    if (!hosted) await this.gm.ask(this.act("gm", { do: "start" }, (await this.gm.offer()).cue));
    // The replies come after all that the seating has sent.
    await Promise.all(this.pages.map((page) => page.ask({ type: "ping" })));
  }

  async sit(secret, shared) {
    const { ports } = this.plan;
    const port = ports[this.pages.length % ports.length];
    this.pages.push(await new Page(port, shared, this.listener()).hello(this.id, secret));
    return this.pages.at(-1);
  }

  async prepare() {
    await this.settle();
    const { view, entry } = this.gm.shared;
    const by = view.waiting?.on ?? view.turn;
    const page = this.players.get(by) ?? this.gm;
    // A page has its offer before its reply. When the floor has passed to another, the latest entry is the cue.
    const { cue, menus } = await page.offer(this.last && page !== this.last.page ? entry : undefined);
    const menu = menus.find((menu) => menu.by === by);
    const choice = await page.choose(this.tactics, menu);
    return { kind: choice.kind, page, by, choice, act: this.act(by, choice.step, cue) };
  }

  play({ page, act }) {
    this.last = { page, ...page.write(act) };
    return this.timed(this.last.send);
  }

  act(by, step, cue) {
    return { type: "act", by, step, cue, commitment: this.gm.shared.view.commitment, nonce: randomUUID().slice(-12) };
  }

  /** Waits for the reply to the last command, and for the answers to what its update made the pages ask. */
  async settle() {
    if (this.last?.reply) this.acknowledged.set(JSON.parse(await this.last.reply).entry, this.last.id);
    for (const page of this.pages) page.read();
    for (const page of this.pages) if (page.awaited.size) await page.settle();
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
