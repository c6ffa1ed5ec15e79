import { signal } from "@preact/signals";
import type { Tile } from "../../map/tiles";
import type { Desk } from "../desk";
import { type Newcomer, withCombatant } from "../draft";
import { lengthOf, type Point } from "./drawing";
import { type Drag, drawnWith, type Tool, withDoorTapped } from "./tools";

const TAP = 0.2;

/** One stroke over the map, by pointer or by keys: it draws with the tool in hand, or carries a token. */
export class Pen {
  readonly drag = signal<Drag | null>(null);
  readonly carried = signal<Newcomer | undefined>(undefined);

  constructor(private readonly desk: Desk) {}

  /** Away from the map's own panel, it only moves things. */
  get tool(): Tool {
    return this.desk.tab.value === "map" ? this.desk.tool.value : "move";
  }

  /** Whether the stroke is the pen's, and not a pan of the map. */
  get engaged(): boolean {
    return !!this.drag.value && (this.tool !== "move" || !!this.carried.value);
  }

  /** Where the carried token would be put down. */
  get landing(): Tile | undefined {
    const [at, drag] = [this.carried.value?.at, this.drag.value];
    if (!at || !drag) return undefined;
    const moved = (axis: 0 | 1) => at[axis] + Math.floor(drag.to[axis]) - Math.floor(drag.from[axis]);
    return [moved(0), moved(1)];
  }

  standingAt([x, y]: Point): Newcomer | undefined {
    const covers = ({ at, size = 1 }: Newcomer) =>
      at && x >= at[0] && x < at[0] + size && y >= at[1] && y < at[1] + size;
    return this.desk.draft.value.combatants.findLast(covers);
  }

  down(from: Point): void {
    this.carried.value = this.tool === "move" ? this.standingAt(from) : undefined;
    this.drag.value = { from, to: from, free: false };
  }

  move(to: Point, free: boolean): void {
    if (this.drag.value && this.engaged) this.drag.value = { ...this.drag.value, to, free };
  }

  /** `panned` says that the map moved under the pen. */
  up(panned = false): void {
    const { desk, tool, landing } = this;
    const [drag, carried] = [this.drag.value, this.carried.value];
    this.lift();
    if (!drag || panned) return;
    if (carried && lengthOf([...drag.from, ...drag.to]) < TAP) {
      desk.selected.value = carried.id;
      desk.tab.value = "combatants";
    } else if (carried) this.put(carried, landing);
    else if (tool === "move") this.tap(drag.to);
    else desk.change((draft) => ({ ...draft, map: drawnWith(tool, drag, draft.map) }));
    if (tool === "fit") desk.tool.value = "move";
  }

  lift(): void {
    this.drag.value = null;
    this.carried.value = undefined;
  }

  private tap(point: Point): void {
    const { combatants, map } = this.desk.draft.value;
    const selected = combatants.find(({ id }) => id === this.desk.selected.value);
    const tapped = withDoorTapped(map, point);
    if (tapped) this.desk.change((draft) => ({ ...draft, map: tapped }));
    else if (selected) this.put(selected, [Math.floor(point[0]), Math.floor(point[1])]);
  }

  private put(one: Newcomer, at: Tile | undefined): void {
    const { width, height } = this.desk.draft.value.map;
    const onMap = at && at[0] >= 0 && at[1] >= 0 && at[0] < width && at[1] < height;
    if (onMap) this.desk.change((draft) => withCombatant(draft, { ...one, at }));
  }
}
