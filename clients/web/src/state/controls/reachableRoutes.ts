import type { ReadonlySignal } from "@preact/signals";
import { effect, signal } from "@preact/signals";
import type { Tile } from "../../model/tiles";
import { sameTile, tilesBetween } from "../../model/tiles";
import type { AskRoutes, Route, Token } from "../../wire/types";
import type { TableState } from "../table/tableState";

/**
 * `ReachableRoutes` asks the server where a combatant could walk now, and holds the latest answer. It asks only once
 * the answer would be shown, or a tap needs it.
 */
export class ReachableRoutes {
  readonly found = signal<Route[]>([]);
  /** The way to the last waypoint. */
  readonly via = signal<Route | null>(null);
  private latest: Promise<unknown> = Promise.resolve();
  /** The latest question, unless its answer has come and left no tile out. */
  private cutShort: Omit<AskRoutes, "id"> | null = null;
  /** The latest question, if it has not been sent. */
  private readonly putOff = signal<Omit<AskRoutes, "id"> | null>(null);

  constructor(
    private readonly table: TableState,
    /** How far the move that is being readied may go, which can be further than a move now. */
    private readonly feet: () => number | undefined,
    private readonly shown: ReadonlySignal<boolean>,
  ) {
    effect(() => {
      if (!this.putOff.value || !shown.value) return;
      // The timer lets a foe's attack follow its move first, and makes one question of several changes.
      const timer = setTimeout(() => this.list());
      return () => clearTimeout(timer);
    });
  }

  refresh(by: string | undefined, via: Route | null = null): void {
    this.found.value = [];
    this.via.value = via;
    const asked = by ? { type: "routes" as const, by, via: via?.path ?? [], feet: this.feet() } : null;
    this.latest = Promise.resolve();
    this.cutShort = this.putOff.value = asked;
  }

  private list(): void {
    const asked = this.putOff.value;
    if (!asked) return;
    this.putOff.value = null;
    const answered = this.table.ask(asked).then((reply) => {
      if (this.latest !== answered || reply?.type !== "routes") return;
      this.found.value = reply.routes;
      this.cutShort = reply.more ? asked : null;
    });
    this.latest = answered;
  }

  /** The cheapest route that ends within so many tiles of somebody, unless the walker is there already. */
  async within(tiles: number, walker: Token, other: Token): Promise<Route | undefined> {
    this.list();
    await this.settled();
    if (this.putOff.value) return this.within(tiles, walker, other);
    if (tilesBetween(walker, other) <= tiles) return undefined;
    return this.found.value.find(
      ({ path }) => tilesBetween({ ...walker, at: path.at(-1) ?? walker.at }, other) <= tiles,
    );
  }

  /** The cheapest route that ends beside somebody, or else as near as any. */
  async toward(walker: Token, other: Token): Promise<Route | undefined> {
    for (let tiles = 1; tiles < tilesBetween(walker, other); tiles++) {
      const route = await this.within(tiles, walker, other);
      if (route) return route;
    }
    return undefined;
  }

  /** Waits for a request under way, so that a quick tap is not lost. */
  async to(tile: Tile): Promise<Route | undefined> {
    if (this.shown.value) this.list();
    await this.settled();
    const listed = [this.via.value ?? [], this.found.value].flat().find(({ path }) => sameTile(path.at(-1), tile));
    const asked = this.cutShort;
    if (listed || !asked) return listed;
    const reply = await this.table.ask({ ...asked, to: tile });
    if (reply?.type !== "routes") return undefined;
    if (this.cutShort !== asked) return this.to(tile);
    this.found.value = [...this.found.value, ...reply.routes];
    return reply.routes[0];
  }

  /** Somebody else's move may bring a newer request while one is under way. */
  private async settled(): Promise<void> {
    const awaited = this.latest;
    await awaited;
    if (awaited !== this.latest) await this.settled();
  }
}
