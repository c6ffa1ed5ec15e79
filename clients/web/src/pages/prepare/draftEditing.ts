import { computed } from "@preact/signals";
import type { Grip } from "../../features/mapEditor/editing";
import { MapEditing } from "../../features/mapEditor/editing";
import type { Layout, Part, Thing } from "../../model/dungeon";
import { keyOf, listedThings, onGrid, thingAt, withThing } from "../../model/dungeon";
import type { DraftCombatant } from "../../model/encounterDraft";
import { nameOf, withCombatant } from "../../model/encounterDraft";
import type { Point } from "../../model/mapDrawing";
import { tilesIn } from "../../model/mapDrawing";
import type { Tile } from "../../model/tiles";
import { isInsideMap } from "../../model/tiles";
import type { DraftFault } from "../../wire/types";
import type { EditorState } from "./editorState";

/** `DraftEditing` is the map editor's hold on a draft, where tokens can be dragged too. */
export class DraftEditing extends MapEditing {
  /** What the review says of each thing, by its key. */
  readonly flawed = computed(() => {
    const faults = this.editor.review.value.faults.filter(({ thing }) => thing);
    const sent = faults.length > 0 ? onGrid(this.editor.draft.peek()) : undefined;
    return new Map(faults.map((fault) => [keyIn(sent, fault), fault.text]));
  });

  constructor(private readonly editor: EditorState) {
    super();
  }

  get layout(): Layout {
    return this.editor.draft.value;
  }

  get access() {
    return { key: this.editor.key, rules: this.editor.draft.value.rules };
  }

  get shown() {
    const tab = this.editor.tab.value;
    return tab === "map" || tab === "dungeon" ? tab : null;
  }

  change(changed: <Whole extends Layout>(layout: Whole) => Whole, select?: string): void {
    this.editor.change(changed);
    if (select) this.select(select);
  }

  select(key: string | null): void {
    this.selected.value = key;
    this.editor.selected.value = null;
    this.editor.tab.value = "dungeon";
  }

  /** Selects the thing that a fault is in. */
  pointAt(fault: DraftFault): void {
    this.select(keyIn(onGrid(this.layout), fault));
  }

  edit(thing: Thing): void {
    this.change((layout) => withThing(layout, thing));
  }

  override gripAt(point: Point): Grip | undefined {
    const { draft, selected, tab } = this.editor;
    const [x, y] = point;
    const covers = ({ at, size = 1 }: DraftCombatant) =>
      at && x >= at[0] && x < at[0] + size && y >= at[1] && y < at[1] + size;
    const one = draft.value.combatants.findLast(covers);
    if (!one?.at) return super.gripAt(point);
    const [[left, top], size = 1] = [one.at, one.size];
    return {
      name: nameOf(one, one.id),
      tiles: tilesIn([left, top, left + size, top + size]),
      tap() {
        selected.value = one.id;
        tab.value = "combatants";
      },
      shift: ([right, down]) => this.put(one, [left + right, top + down]),
    };
  }

  override tap(point: Point): void {
    const { draft, selected } = this.editor;
    const one = draft.value.combatants.find(({ id }) => id === selected.value);
    if (one && !thingAt(this.layout, point, "doors")) this.put(one, [Math.floor(point[0]), Math.floor(point[1])]);
    else super.tap(point);
  }

  private put(one: DraftCombatant, at: Tile): void {
    if (isInsideMap(this.layout.map, at)) this.editor.change((draft) => withCombatant(draft, { ...one, at }));
  }
}

function keyIn(sent: Layout["dungeon"], { thing }: DraftFault): string {
  const found = thing && listedThings(sent, thing[0] as Part)[thing[1]];
  return found ? keyOf(found) : "";
}
