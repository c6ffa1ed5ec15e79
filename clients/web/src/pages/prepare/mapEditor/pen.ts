import { signal } from "@preact/signals";
import type { DraftCombatant } from "../../../model/encounterDraft";
import { withCombatant } from "../../../model/encounterDraft";
import type { Point } from "../../../model/mapDrawing";
import { lengthOf } from "../../../model/mapDrawing";
import type { Tile } from "../../../model/tiles";
import type { EditorState } from "../editorState";
import type { Drag, Tool } from "./tools";
import { drawnWith, withDoorTapped } from "./tools";

const TAP = 0.2;

/** `Pen` follows one stroke over the map, by pointer or by keys. It draws with the chosen tool, or carries a token. */
export class Pen {
  readonly drag = signal<Drag | null>(null);
  readonly carried = signal<DraftCombatant | undefined>(undefined);

  constructor(private readonly editor: EditorState) {}

  /** Away from the map's own panel, it only moves things. */
  get tool(): Tool {
    return this.editor.tab.value === "map" ? this.editor.tool.value : "move";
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

  standingAt([x, y]: Point): DraftCombatant | undefined {
    const covers = ({ at, size = 1 }: DraftCombatant) =>
      at && x >= at[0] && x < at[0] + size && y >= at[1] && y < at[1] + size;
    return this.editor.draft.value.combatants.findLast(covers);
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
    const { editor, tool, landing } = this;
    const [drag, carried] = [this.drag.value, this.carried.value];
    this.lift();
    if (!drag || panned) return;
    if (carried && lengthOf([...drag.from, ...drag.to]) < TAP) {
      editor.selected.value = carried.id;
      editor.tab.value = "combatants";
    } else if (carried) this.put(carried, landing);
    else if (tool === "move") this.tap(drag.to);
    else editor.change((draft) => ({ ...draft, map: drawnWith(tool, drag, draft.map) }));
    if (tool === "fit") editor.tool.value = "move";
  }

  lift(): void {
    this.drag.value = null;
    this.carried.value = undefined;
  }

  private tap(point: Point): void {
    const { combatants, map } = this.editor.draft.value;
    const selected = combatants.find(({ id }) => id === this.editor.selected.value);
    const tapped = withDoorTapped(map, point);
    if (tapped) this.editor.change((draft) => ({ ...draft, map: tapped }));
    else if (selected) this.put(selected, [Math.floor(point[0]), Math.floor(point[1])]);
  }

  private put(one: DraftCombatant, at: Tile | undefined): void {
    const { width, height } = this.editor.draft.value.map;
    const onMap = at && at[0] >= 0 && at[1] >= 0 && at[0] < width && at[1] < height;
    if (onMap) this.editor.change((draft) => withCombatant(draft, { ...one, at }));
  }
}
