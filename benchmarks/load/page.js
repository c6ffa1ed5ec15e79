// One page at a table of Counterturn. It asks for all that the browser client asks for, by the same rules.
// `python -m benchmarks.real_pages` holds it against real browsers.
import { randomUUID } from "node:crypto";
import { Socket } from "./socket.js";

const TYPE_STARTS = '{"type":"'.length;
const ID = /^\{"type":"\w+","id":"(\w+)"/;
const HEARTBEAT_MS = 15_000;

/** Most of an offer is ways to ready an action. The tactics take none, and reading them would be the load's top cost. */
function abridged(offer) {
  const from = offer.indexOf('{"label":"Ready: ');
  const to = offer.lastIndexOf('{"label":"End turn"');
  return from > 0 && to > from ? offer.toString("utf8", 0, from) + offer.toString("utf8", to) : offer;
}

export class Page {
  /** How many requests of each type all pages have sent. */
  static sent = {};

  /** The replies that are still to come, by id. */
  awaited = new Map();
  unread = [];

  /** `shared` is its audience's view. */
  constructor(socket, shared, updated) {
    this.shared = shared;
    this.updated = updated;
    this.socket = new Socket({ ...socket, path: "/ws" }, (message) => this.hear(message));
  }

  async hello(table, secret) {
    this.secret = secret;
    await this.socket.opened;
    this.socket.send(JSON.stringify({ type: "hello", table, secret, asides: true }));
    await this.nextOffer();
    setInterval(() => this.ask({ type: "ping" }), HEARTBEAT_MS);
    return this;
  }

  /** What takes time to read waits until the other sockets have been heard, since their clocks are running. */
  hear(message) {
    const type = message.latin1Slice(TYPE_STARTS, message.indexOf(34, TYPE_STARTS));
    if (type === "update") this.updated();
    if (type === "snapshot" || type === "update" || type === "offer") {
      if (this.unread.push([type, message]) === 1) setImmediate(() => this.read());
    } else if (type === "refusal") throw new Error(`A request was refused: ${message}`);
    else {
      const id = ID.exec(message.latin1Slice(0, Math.min(64, message.length)))?.[1];
      this.awaited.get(id)?.resolve(message);
      this.awaited.delete(id);
    }
  }

  read() {
    for (const [type, message] of this.unread.splice(0)) {
      if (type === "offer") {
        this.offered = JSON.parse(abridged(message));
        this.askForRoutes();
        this.onOffer?.();
        continue;
      }
      this.shared.take(message);
      const { tokens, doors, sight } = type === "snapshot" ? { sight: true } : this.shared.news;
      if (tokens) this.askForRoutes();
      if (doors) this.askForRoutes();
      if (sight) this.ask({ type: "sight" });
    }
  }

  askForRoutes() {
    const menus = this.offered?.menus ?? [];
    const menu = menus.find(({ prompt }) => prompt) ?? menus.find(({ by }) => by !== "gm");
    const walks = ({ refused, fields }) => !refused && fields?.some(({ kind }) => kind === "path");
    if (menu?.options.some(walks)) this.ask({ type: "routes", by: menu.by, via: [] });
  }

  /** Asks for what the page shows while its user fills in this choice of the tactics'. */
  async compose(by, { option, step }) {
    const aimed = option.fields?.find(({ area }) => area);
    if (aimed) await this.ask({ type: "area", by, at: step[aimed.name], shape: aimed.area[0], feet: aimed.area[1] });
  }

  nextOffer() {
    return new Promise((resolve) => (this.onOffer = resolve));
  }

  /** The offer that names this cue, which may still be on its way. */
  async offer(cue) {
    this.read();
    while (cue !== undefined && this.offered.cue !== cue) await this.nextOffer();
    return this.offered;
  }

  /** Waits until all that it has asked is answered. */
  async settle() {
    this.read();
    for (const { reply } of this.awaited.values()) await reply;
  }

  /** Gives the reply, and `send`, so that writing a request is no part of its time. */
  write(request) {
    const id = randomUUID().slice(-12);
    const text = JSON.stringify({ id, ...request });
    let resolve;
    const reply = new Promise((settle) => (resolve = settle));
    const send = () => {
      Page.sent[request.type] = (Page.sent[request.type] ?? 0) + 1;
      this.awaited.set(id, { reply, resolve });
      this.socket.send(text);
    };
    return { id, reply, send };
  }

  ask(request) {
    const { reply, send } = this.write(request);
    send();
    return reply;
  }
}
