import { signal } from "@preact/signals";
import { isOut, upNext } from "../../model/combatants";
import type { Tile } from "../../model/tiles";
import { sameTile } from "../../model/tiles";
import type { Route } from "../../wire/types";
import type { TableState } from "../table/tableState";

/** `NextMovePreview` shows a player, off their turn, where they could walk on their next one. It sends no command. */
export class NextMovePreview {
  readonly shown = signal<{ by: string; routes: Route[]; route: Route | undefined } | null>(null);

  constructor(private readonly table: TableState) {}

  /** Of this seat's combatants: the one who is next, or else the first. */
  get walker(): string | undefined {
    const { view, seat, offer } = this.table;
    if (view.phase !== "fighting" || offer.value.menus.length > 0) return undefined;
    const standing = seat.combatants.filter((id) => view.tokens[id] && !isOut(view.tokens[id]));
    return standing.find((id) => id === upNext(view)) ?? standing[0];
  }

  async to(tile: Tile): Promise<void> {
    const by = this.walker;
    const reply = by ? await this.table.ask({ type: "routes", by, ahead: true }) : null;
    if (!by || reply?.type !== "routes" || this.walker !== by) return;
    this.shown.value = {
      by,
      routes: reply.routes,
      route: reply.routes.find(({ path }) => sameTile(path.at(-1), tile)),
    };
  }

  clear(): void {
    this.shown.value = null;
  }
}
