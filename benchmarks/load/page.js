// One page at a table of Counterturn. It asks for all that the browser client asks for, by the same rules.
// `python -m benchmarks.real_pages` holds it against real browsers.
import { randomUUID } from "node:crypto";
import { Socket } from "./socket.js";

const TYPE_STARTS = '{"type":"'.length;
const ID = /^\{"type":"\w+","id":"(\w+)"/;
const HEARTBEAT_MS = 15_000;

/** Whether a turn's bar has a button for an option: the first that is allowed of each of its first groups. */
function isOnBar({ options }, option, groups) {
  if (option.front || option.step.do === "end_turn") return true;
  const others = options.filter(({ front, step }) => !front && step.do !== "end_turn");
  const shown = [...new Set(others.map(({ group }) => group))].slice(0, groups);
  return (
    shown.includes(option.group) && option === others.find(({ group, refused }) => group === option.group && !refused)
  );
}

export class Page {
  /** How many requests of each type all pages have sent. */
  static sent = {};

  /** The replies that are still to come, by id. */
  awaited = new Map();
  unread = [];

  /** `shared` is its audience's view. */
  constructor(port, shared, updated) {
    this.shared = shared;
    this.updated = updated;
    this.socket = new Socket(port, "/ws", (message) => this.hear(message));
  }

  async hello(table, secret) {
    this.secret = secret;
    await this.socket.opened;
    this.socket.send(JSON.stringify({ type: "hello", table, secret, asides: true, lean: true }));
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

  /** The map shows where one can walk. That is asked for once, after all the news that may have changed it. */
  read() {
    let changed = false;
    for (const [type, message] of this.unread.splice(0)) {
      if (type === "offer") {
        this.offered = JSON.parse(message);
        this.onOffer?.();
      } else this.shared.take(message);
      changed ||= type === "offer" || this.shared.rearranged;
    }
    const menus = changed ? (this.offered?.menus ?? []) : [];
    const menu = menus.find(({ prompt }) => prompt) ?? menus.find(({ by }) => by !== "gm");
    const walks = ({ refused, fields }) => !refused && fields?.some(({ kind }) => kind === "path");
    if (menu?.options.some(walks)) this.ask({ type: "routes", by: menu.by, via: [] });
  }

  /** Gives the tactics' choice, having asked for all that a page shows on the way to it. `browsed` is a tap on More. */
  async choose(tactics, menu) {
    const { by } = menu;
    let browsed = false;
    const browse = async () => {
      browsed = true;
      return menu.more ? JSON.parse(await this.ask({ type: "menu", by })).menu : menu;
    };
    const choice = await tactics.choose(this.shared.view, menu, browse);
    const { kind, option, step } = choice;
    const isAtHand = menu.prompt || kind === "move" || isOnBar(menu, option, this.isGm ? 4 : 3);
    if (!browsed && !isAtHand) await browse();
    const aimed = option.fields?.find(({ area }) => area);
    if (aimed) this.ask({ type: "area", by, at: step[aimed.name], shape: aimed.area[0], feet: aimed.area[1] });
    await this.settle();
    return { ...choice, browsed };
  }

  /** The GM is on a laptop, whose bar is wider than a phone's. */
  get isGm() {
    return this.offered.menus.some(({ by }) => by === "gm");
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
