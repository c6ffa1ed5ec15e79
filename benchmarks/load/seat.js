// One client of Counterturn. It keeps what arrives, and decodes it only when it is needed and no clock is running.
import { randomUUID } from "node:crypto";
import { Socket } from "./socket.js";

const TYPE_STARTS = '{"type":"'.length;
const REPLIES = new Set(["taken", "link", "routes", "sight", "pong"]);

/** Most of an offer is ways to ready an action. The tactics take none, and reading them would be the load's top cost. */
function abridged(offer) {
  const from = offer.indexOf('{"label":"Ready: ');
  const to = offer.lastIndexOf('{"label":"End turn"');
  return from > 0 && to > from ? offer.toString("utf8", 0, from) + offer.toString("utf8", to) : offer;
}

export class Seat {
  /** Only one that `follows` keeps a view: all of a side are sent the same. */
  constructor(port, updated, follows) {
    this.updated = updated;
    this.follows = follows;
    this.unread = [];
    this.socket = new Socket(port, "/ws", (message) => this.hear(message));
  }

  async hello(table, secret) {
    await this.socket.opened;
    this.socket.send(JSON.stringify({ type: "hello", table, secret, asides: true }));
    await this.nextOffer();
    return this;
  }

  hear(message) {
    const type = message.latin1Slice(TYPE_STARTS, message.indexOf(34, TYPE_STARTS));
    if (this.follows && (type === "update" || type === "snapshot")) this.unread.push(message);
    if (type === "update") this.updated();
    else if (type === "offer") {
      this.offered = message;
      this.onOffer?.();
    } else if (REPLIES.has(type)) this.onReply(message);
    else if (type === "refusal") throw new Error(`${JSON.stringify(this.asked)} was refused: ${message}`);
  }

  nextOffer() {
    return new Promise((resolve) => (this.onOffer = resolve));
  }

  /** The offer that names this cue, which may still be on its way. */
  async offer(cue) {
    for (;;) {
      const offer = JSON.parse(abridged(this.offered));
      if (cue === undefined || offer.cue === cue) return offer;
      await this.nextOffer();
    }
  }

  /** Gives the reply, and `send`, so that writing a request is no part of its time. */
  compose(request) {
    this.asked = { id: randomUUID().slice(-12), ...request };
    const text = JSON.stringify(this.asked);
    const reply = new Promise((resolve) => (this.onReply = resolve));
    return { id: this.asked.id, reply, send: () => this.socket.send(text) };
  }

  async ask(request) {
    const { reply, send } = this.compose(request);
    send();
    return JSON.parse(await reply);
  }

  get view() {
    for (const message of this.unread.splice(0)) {
      const { view, patch, head } = JSON.parse(message);
      this.entry = head.n;
      this.seen = view ?? Object.assign(this.seen, patch.set);
      for (const part of ["tokens", "vitals"]) {
        for (const [who, changed] of Object.entries(patch?.[part] ?? {})) {
          if (changed) this.seen[part][who] = changed;
          else delete this.seen[part][who];
        }
      }
    }
    return this.seen;
  }
}
