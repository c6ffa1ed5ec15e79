import { batch, signal } from "@preact/signals";
import type { Command } from "../../api/outbox";
import { Outbox } from "../../api/outbox";
import { ReconnectingSocket } from "../../api/socket";
import { browserName } from "../../lib/browserName";
import { randomId } from "../../lib/randomId";
import { isTv } from "../../lib/screen";
import { humanize } from "../../lib/text";
import { whyStopped } from "../../model/exploring";
import { patched } from "../../wire/patching";
import type * as wire from "../../wire/types";
import { forgetSeat, storeSeat } from "../credentials";
import { PendingCommands } from "./pendingCommands";
import { RollVerifier } from "./rollVerifier";
import { Stage } from "./stage";
import { UnloggedState } from "./unloggedState";

type Query = wire.AskRoutes | wire.AskMenu | wire.AskStory | wire.AskArea | wire.AskRulings | wire.Invite | wire.Point;
type Replies = {
  routes: wire.Routes;
  menu: wire.WholeMenu;
  story: wire.Story;
  area: wire.Area;
  rulings: wire.Rulings;
  invite: wire.Link;
  point: wire.Pong;
};
type Question<Type> = { type: Type } & Omit<Extract<Query, { type: Type }>, "id">;

const labelOf = (step: Command["step"]) => (step.do === "say" ? "Your message" : humanize(String(step.do)));

/**
 * `TableState` holds the table as the server last told it to this seat, and sends the seat's commands and queries over
 * the socket. Its signals redraw the components that read them.
 */
export class TableState {
  readonly online = signal(false);
  /** Why the server turned this seat away for good. */
  readonly rejectedReason = signal<string | null>(null);
  /** Why it has not let this seat in for now. */
  readonly waitingReason = signal<string | null>(null);
  readonly notice = signal<string | null>(null);
  /** The latest refusal. If it was logged it has an entry, and can be contested. */
  readonly refused = signal<{ entry: number | null; notice: string } | null>(null);
  /** Why the latest move that this seat follows ended early, if it did. */
  readonly stopped = signal<string | null>(null);
  readonly seated = signal<{ seat: wire.SeatView; view: wire.View } | null>(null);
  readonly head = signal<wire.Head | null>(null);
  readonly lines = signal<wire.Line[]>([]);
  /** The entry that `lines` start at, if the server has earlier ones. Otherwise 0. */
  readonly storyCutAt = signal(0);
  readonly offer = signal<wire.Offer>({ type: "offer", cue: null, menus: [] });
  readonly stage = new Stage(() => this.view);
  readonly unlogged = new UnloggedState();
  readonly pending = new PendingCommands((command) => this.outbox.post(command));
  readonly verifier: RollVerifier;

  private readonly asked = new Map<string, (reply: wire.Reply | null) => void>();
  private readonly outbox = new Outbox((act) => {
    this.verifier.sent(act);
    this.socket.send(act);
  });
  private readonly socket = new ReconnectingSocket({
    opened: () => this.sendHello(),
    received: (message) => batch(() => this.receive(message)),
    lost: () => this.onDisconnect(),
  });

  constructor(
    readonly id: string,
    readonly secret: string,
    /** The seat that the GM is looking through. */
    readonly viewing: string | null = null,
  ) {
    this.verifier = new RollVerifier(id);
  }

  get view(): wire.View {
    return this.current.view;
  }

  get seat(): wire.SeatView {
    const { seat, view } = this.current;
    return view.seats.find(({ id }) => id === seat.id) ?? seat;
  }

  get isGm(): boolean {
    return this.seat.role === "gm";
  }

  nameOf(id: string): string {
    return id === "gm" ? "the GM" : (this.view.tokens[id]?.name ?? id);
  }

  /** Whether this seat is the one to speak for a combatant: its player, or the GM if it has none. */
  runs(id: string): boolean {
    if (!this.isGm) return this.plays(this.seat, id);
    return !this.view.seats.some((seat) => seat.role === "player" && this.plays(seat, id));
  }

  /** Whether a combatant is a seat's own, or was summoned by one that is. */
  private plays({ combatants }: wire.SeatView, id: string): boolean {
    return combatants.includes(id) || combatants.includes(this.view.summoners?.[id] ?? "");
  }

  /** Whether a combatant has a player, and no device of theirs is connected. Only the GM knows. */
  isAway(id: string): boolean {
    const online = this.unlogged.onlineSeats.value;
    const seats = this.view.seats.filter((seat) => this.plays(seat, id));
    return !!online && seats.length > 0 && !seats.some((seat) => online.includes(seat.id));
  }

  /** Sends a command, which shows as `label` until it is answered. Resolves to whether it was taken. */
  async act(command: Omit<Command, "cue">, label = labelOf(command.step)): Promise<boolean> {
    this.notice.value = this.stopped.value = null;
    this.stage.skip();
    const reply = await this.pending.send({ ...command, cue: this.offer.value.cue }, label);
    if (reply.type === "refusal") this.showRefusal(reply, label);
    return reply.type === "taken";
  }

  /** Resolves to null if the connection is lost first. */
  ask<Type extends Query["type"]>(question: Question<Type>): Promise<Replies[Type] | wire.Refusal | null> {
    if (!this.online.peek()) return Promise.resolve(null);
    const id = randomId();
    this.socket.send({ ...question, id } as Query);
    return new Promise((resolve) => this.asked.set(id, resolve as (reply: wire.Reply | null) => void));
  }

  /** Puts the lines that the snapshot left out before the rest. */
  async loadEarlierLines(): Promise<void> {
    const before = this.storyCutAt.value;
    const reply = before ? await this.ask({ type: "story", before }) : null;
    if (reply?.type === "refusal") this.notice.value = reply.text;
    if (reply?.type !== "story" || before !== this.storyCutAt.value) return;
    this.storyCutAt.value = 0;
    this.lines.value = [...reply.lines, ...this.lines.value];
  }

  private get current() {
    if (!this.seated.value) throw new Error("The table has sent no snapshot yet.");
    return this.seated.value;
  }

  private showRefusal({ entry = null, fault, text }: wire.Refusal, label: string): void {
    // The offer tells of a refusal that the GM may allow, and only for as long as that is so.
    if (!this.isGm && entry !== null && entry === this.offer.value.appeal?.entry) return;
    const notice = fault === "stale" ? `${label}: ${text}` : text;
    this.notice.value = notice;
    this.refused.value = { entry, notice };
  }

  /** A refusal says how things stood, so it goes once play has moved on. */
  private dropRefusal(): void {
    if (this.refused.value?.notice === this.notice.value) this.notice.value = null;
  }

  private sendHello(): void {
    const { id: table, secret, viewing } = this;
    this.socket.send({
      type: "hello",
      table,
      secret,
      viewing,
      head: this.head.value,
      story_to: this.lines.value.at(-1)?.entry ?? 0,
      asides: true,
      lean: true,
      tv: isTv,
      browser: browserName,
    });
  }

  private receive(message: wire.ServerMessage): void {
    this.verifier.receive(message);
    if (message.type === "snapshot") this.applySnapshot(message);
    else if (message.type === "update") this.update(message);
    else if (message.type === "offer") this.offer.value = message;
    else if ("id" in message) this.deliver(message);
    else this.unlogged.receive(message);
  }

  private deliver(reply: wire.Reply): void {
    if (reply.type === "refusal" && reply.id === null) this.reject(reply);
    else if (reply.id !== null && this.asked.has(reply.id)) {
      this.asked.get(reply.id)?.(reply);
      this.asked.delete(reply.id);
    } else if (reply.type === "taken" || reply.type === "refusal") this.outbox.answer(reply);
  }

  private applySnapshot({ seat, head, view, lines, diverged, continues, cut_at }: wire.Snapshot): void {
    if (!this.viewing) storeSeat(this.id, this.secret, seat);
    this.head.value = head;
    this.seated.value = { seat, view };
    this.lines.value = continues ? [...this.lines.value, ...lines] : lines;
    if (!continues) this.storyCutAt.value = cut_at ?? 0;
    this.online.value = true;
    this.waitingReason.value = null;
    this.unlogged.outage.value = false;
    this.stage.reset(this.lines.value, view);
    if (diverged) this.notice.value = "The table's log no longer holds the last entry that this page was shown.";
    this.outbox.follow(view.commitment);
  }

  private update({ head, patch, lines, strides }: wire.Update): void {
    this.head.value = head;
    if (patch.set && ("turn" in patch.set || "round" in patch.set || "phase" in patch.set)) this.dropRefusal();
    const before = this.view;
    this.seated.value = { seat: this.seat, view: patched(this.view, patch) };
    if (lines) this.lines.value = [...this.lines.value, ...lines];
    const news = { lines: lines ?? [], strides: strides ?? [], before, after: this.view, story: this.lines.value };
    const awaited = this.view.waiting?.on ?? this.view.turn;
    this.stage.play(news, !isTv && awaited !== null && this.runs(awaited));
    this.noteStop(news.lines, news.strides);
    this.outbox.follow(this.view.commitment);
  }

  /** A player follows their own combatants' moves, and other seats everybody's. */
  private noteStop(lines: wire.Line[], strides: wire.Stride[]): void {
    const { tokens, phase } = this.view;
    const followed = Object.keys(tokens).filter((id) => this.seat.role !== "player" || this.runs(id));
    const names = followed.map((id) => this.nameOf(id));
    const why = phase === "exploring" ? whyStopped(lines, names) : undefined;
    const movedOn = strides.some(({ who }) => followed.includes(who)) || lines.some(({ kind }) => kind === "rewind");
    if (why || movedOn || phase !== "exploring") this.stopped.value = why ?? null;
  }

  /** A refusal without an id is about the seat itself, or about a message too broken to be named. */
  private reject(refusal: wire.Refusal): void {
    const badLink = refusal.fault === "forbidden" || (refusal.fault === "malformed" && !this.online.value);
    if (badLink) {
      if (!this.viewing) forgetSeat(this.id, this.secret);
      this.socket.closeForGood();
      this.rejectedReason.value = refusal.text;
    } else if (this.online.value) this.outbox.answer(refusal);
    else this.waitingReason.value = refusal.text;
  }

  private onDisconnect(): void {
    this.online.value = false;
    this.unlogged.clear();
    this.outbox.follow(null);
    for (const resolve of this.asked.values()) resolve(null);
    this.asked.clear();
  }
}
