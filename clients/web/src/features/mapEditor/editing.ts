import { signal } from "@preact/signals";
import type { EditorAccess } from "../../api/editor";
import type { Entry, Layout, Thing } from "../../model/dungeon";
import {
  keyOf,
  shifted,
  thingAt,
  thingsOf,
  tilesOfThing,
  titleOfThing,
  withDrawing,
  withThing,
} from "../../model/dungeon";
import type { Point } from "../../model/mapDrawing";
import type { Tile } from "../../model/tiles";
import type { ThingTool } from "./thingTools";
import { isThingTool } from "./thingTools";
import type { DrawingTool } from "./tools";
import { withDoorTapped } from "./tools";

export type Tool = DrawingTool | ThingTool;

/** Something under the pen that can be tapped or dragged. */
export interface Grip {
  name: string;
  tiles: Tile[];
  tap(): void;
  shift(by: Tile): void;
}

/** `MapEditing` is what the map editor works on, in a draft or at a table, with the tool in hand and the selection. */
export abstract class MapEditing {
  readonly tool = signal<Tool>("move");
  /** The key of the selected thing. */
  readonly selected = signal<string | null>(null);
  /** What the trap tool lays. */
  readonly trap = signal<Entry>({});

  /** The number in the id of the last trap that it laid, which a table may not have taken yet. */
  lastTrap = 0;

  abstract readonly layout: Layout;
  abstract readonly access: EditorAccess;
  /** The tools that are on show: those for the walls and the ground, those for things, or none. */
  abstract readonly shown: "map" | "dungeon" | null;

  /** Makes one step to undo, and then selects the thing that has this key, if one is given. */
  abstract change(changed: <Whole extends Layout>(layout: Whole) => Whole, select?: string): void;
  /** Selects a thing, and shows its panel. */
  abstract select(key: string | null): void;
  /** Takes what is typed in a thing's panel. */
  abstract edit(thing: Thing): void;

  /** Away from its own panel, a tool only moves things. */
  get inHand(): Tool {
    const tool = this.tool.value;
    return this.shown === (isThingTool(tool) ? "dungeon" : "map") ? tool : "move";
  }

  get thing(): Thing | undefined {
    const key = this.selected.value;
    return key && this.shown === "dungeon" ? thingsOf(this.layout).find((it) => keyOf(it) === key) : undefined;
  }

  /** A door stays where it hangs, and darkness is only dragged once it is selected, so that the map can be panned. */
  gripAt(point: Point): Grip | undefined {
    const thing = this.shown === "dungeon" ? thingAt(this.layout, point) : undefined;
    if (!thing || thing.part === "doors") return undefined;
    if (thing.part === "darkness" && keyOf(thing) !== this.selected.value) return undefined;
    return {
      name: titleOfThing(thing),
      tiles: tilesOfThing(thing),
      tap: () => this.select(keyOf(thing)),
      shift: (by) => this.shift(thing, by),
    };
  }

  /** A tap on nothing that could be dragged. */
  tap(point: Point): void {
    const cycles = this.shown !== "dungeon" && withDoorTapped(this.layout.map, point);
    const thing = thingAt(this.layout, point);
    if (cycles) this.change((layout) => withDrawing(layout, withDoorTapped(layout.map, point) ?? layout.map));
    else if (this.shown === "dungeon") this.select(thing ? keyOf(thing) : null);
    else if (thing && thing.part !== "darkness") this.select(keyOf(thing));
  }

  private shift(thing: Thing, by: Tile): void {
    const moved = shifted(this.layout.map, thing, by);
    if (!moved || String(by) === "0,0") return;
    const taken = keyOf(moved) !== keyOf(thing) && thingsOf(this.layout).some((it) => keyOf(it) === keyOf(moved));
    if (!taken) this.change((layout) => withThing(layout, moved, thing), keyOf(moved));
  }
}
