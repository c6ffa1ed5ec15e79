import { signal } from "@preact/signals";
import { gap, sameTile, type Tile } from "../map/tiles";
import type { Table } from "../table/table";
import type { Route, Token } from "../wire/types";

/** Where a combatant could walk now, as the server has it. */
export class Routes {
  readonly found = signal<Route[]>([]);
  /** The way to the last waypoint. */
  readonly via = signal<Route | null>(null);
  private latest: Promise<unknown> = Promise.resolve();

  constructor(private readonly table: Table) {}

  survey(by: string | undefined, via: Route | null = null): void {
    this.found.value = [];
    this.via.value = via;
    const asking = by ? this.table.ask({ type: "routes", by, via: via?.path ?? [] }) : Promise.resolve(null);
    const answered = asking.then((reply) => {
      if (this.latest === answered && reply?.type === "routes") this.found.value = reply.routes;
    });
    this.latest = answered;
  }

  /** The cheapest route that ends within so many tiles of somebody, unless the walker is there already. */
  async within(tiles: number, walker: Token, other: Token): Promise<Route | undefined> {
    await this.latest;
    if (gap(walker, other) <= tiles) return undefined;
    return this.found.value.find(({ path }) => gap({ ...walker, at: path.at(-1) ?? walker.at }, other) <= tiles);
  }

  /** The cheapest route that ends beside somebody, or else as near as any. */
  async toward(walker: Token, other: Token): Promise<Route | undefined> {
    for (let tiles = 1; tiles < gap(walker, other); tiles++) {
      const route = await this.within(tiles, walker, other);
      if (route) return route;
    }
    return undefined;
  }

  /** Waits for a survey under way, so that a quick tap is not lost. */
  async to(tile: Tile): Promise<Route | undefined> {
    await this.latest;
    return [this.via.value ?? [], this.found.value].flat().find(({ path }) => sameTile(path.at(-1), tile));
  }
}
