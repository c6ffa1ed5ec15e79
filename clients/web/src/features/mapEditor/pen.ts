import { signal } from "@preact/signals";
import { withDrawing } from "../../model/dungeon";
import type { Point } from "../../model/mapDrawing";
import type { Tile } from "../../model/tiles";
import type { Grip, MapEditing } from "./editing";
import { isThingTool, placeWith } from "./thingTools";
import type { Drag } from "./tools";
import { drawnWith, isTap } from "./tools";

/** `Pen` follows one stroke over the map, by pointer or by keys. It uses the tool in hand, or carries something. */
export class Pen {
  readonly drag = signal<Drag | null>(null);
  readonly carried = signal<Grip | undefined>(undefined);

  constructor(private readonly editing: MapEditing) {}

  /** Whether the stroke is the pen's, and not a pan of the map. */
  get engaged(): boolean {
    return !!this.drag.value && (this.editing.inHand !== "move" || !!this.carried.value);
  }

  /** How many columns and rows the stroke has crossed. */
  get shift(): Tile {
    const drag = this.drag.value;
    const along = (axis: 0 | 1) => (drag ? Math.floor(drag.to[axis]) - Math.floor(drag.from[axis]) : 0);
    return [along(0), along(1)];
  }

  down(from: Point): void {
    this.carried.value = this.editing.inHand === "move" ? this.editing.gripAt(from) : undefined;
    this.drag.value = { from, to: from, free: false };
  }

  move(to: Point, free: boolean): void {
    if (this.drag.value && this.engaged) this.drag.value = { ...this.drag.value, to, free };
  }

  /** `panned` says that the map moved under the pen. */
  up(panned = false): void {
    const { editing, shift } = this;
    const [tool, drag, carried] = [editing.inHand, this.drag.value, this.carried.value];
    this.lift();
    if (!drag || panned) return;
    if (carried && isTap(drag)) carried.tap();
    else if (carried) carried.shift(shift);
    else if (tool === "move") editing.tap(drag.to);
    else if (isThingTool(tool)) placeWith(tool, drag, editing);
    else editing.change((layout) => withDrawing(layout, drawnWith(tool, drag, layout.map)));
    if (tool === "fit") editing.tool.value = "move";
  }

  lift(): void {
    this.drag.value = null;
    this.carried.value = undefined;
  }
}
