/** The tools that place things. Each selects what it places, or the one of its kind that is there already. */

import type { Entry, Layout, Part, Thing } from "../../model/dungeon";
import { keyOf, thingAt, withDrawing, withoutThing, withThing } from "../../model/dungeon";
import { firstFree } from "../../model/encounterDraft";
import type { MapDrawing, Point, Segment } from "../../model/mapDrawing";
import { middleOf, tilesIn, withOpening } from "../../model/mapDrawing";
import type { Tile } from "../../model/tiles";
import { isInsideMap, sameTile } from "../../model/tiles";
import type { MapEditing } from "./editing";
import type { Drag } from "./tools";
import { extentOf, isTap, openingNear } from "./tools";

export const THING_TOOLS = {
  light: "Tap a tile to put a light there. It is as wide as the selected one.",
  darkness: "Drag over the part of a lit map that is dark.",
  secret_door: "Tap a door to make it secret, or a wall to hide a new one in it.",
  trap: "Tap a tile, or drag over many, to lay it.",
  chest: "Tap a tile to put a chest there.",
  note: "Tap a tile to pin a note to its room. Only you see it.",
  remove: "Tap a thing to take it off the map.",
  tiles: "Tap or drag to add tiles to the trap. Begin on one of its own to take tiles away.",
};
export type ThingTool = keyof typeof THING_TOOLS;

export const isThingTool = (tool: string): tool is ThingTool => tool in THING_TOOLS;

export function placeWith(tool: ThingTool, drag: Drag, editing: MapEditing): void {
  const { layout, thing: selected } = editing;
  const [left, top, right, bottom] = extentOf("tiles", drag, layout.map);
  const tiles = tilesIn([left, top, right, bottom]);
  const at: Tile = [Math.floor(drag.to[0]), Math.floor(drag.to[1])];

  function place(part: Part, entry: Entry) {
    const onOneTile = entry.at || isTap(drag);
    if (onOneTile && !isInsideMap(layout.map, at)) return;
    const there = onOneTile && thingAt(layout, drag.to, part);
    if (there) editing.select(keyOf(there));
    else editing.change((whole) => withThing(whole, { part, entry }), keyOf({ part, entry }));
  }

  const tools: Record<ThingTool, () => void> = {
    light: () => place("lights", selected?.part === "lights" ? { ...selected.entry, at } : { at }),
    darkness: () => place("darkness", { box: [left, top, right - 1, bottom - 1] }),
    secret_door() {
      const [, door] = withSecretDoor(layout, drag, at);
      if (door) editing.change((whole) => withSecretDoor(whole, drag, at)[0], keyOf(door));
    },
    trap: () => place("traps", { ...editing.trap.value, id: idForTrap(editing), tiles }),
    chest: () => place("chests", { at }),
    note: () => place("rooms", { at }),
    remove() {
      const thing = thingAt(layout, drag.to);
      if (thing) editing.change((whole) => withoutThing(whole, thing));
    },
    tiles() {
      const changed = selected && retiled(selected, tiles, drag.from);
      if (changed) editing.change((whole) => withThing(whole, changed));
    },
  };
  tools[tool]();
}

function idForTrap(editing: MapEditing): string {
  const ids = new Set(editing.layout.dungeon?.traps?.map(({ id }) => id));
  editing.lastTrap = firstFree(editing.lastTrap + 1, (number) => ids.has(`trap_${number}`));
  return `trap_${editing.lastTrap}`;
}

/** A trap with more tiles or with fewer, unless it would have none. */
function retiled(thing: Thing, touched: Tile[], [x, y]: Point): Thing | undefined {
  const [own = [], named] = [thing.entry.tiles, new Set(touched.map(String))];
  const others = own.filter((tile) => !named.has(String(tile)));
  const tiles = own.some((tile) => sameTile(tile, [Math.floor(x), Math.floor(y)])) ? others : [...others, ...touched];
  return thing.part === "traps" && tiles.length > 0 ? { ...thing, entry: { ...thing.entry, tiles } } : undefined;
}

function withSecretDoor<Whole extends Layout>(layout: Whole, drag: Drag, at: Tile): [Whole, Thing?] {
  const [map, point] = withDoorAt(layout, drag, at);
  const drawn = withDrawing(layout, map);
  const door = thingAt(drawn, point, "doors");
  if (!door) return [layout];
  const state = door.entry.state === "open" ? "closed" : door.entry.state;
  return [withThing(drawn, { ...door, entry: { ...door.entry, secret: true, state } }), door];
}

/** The map with a door under the stroke, which fills a tile of rock or hangs on an edge, and a point on that door. */
function withDoorAt(layout: Layout, drag: Drag, at: Tile): [MapDrawing, Point] {
  const { map } = layout;
  if (isTap(drag) && thingAt(layout, drag.to, "doors")) return [map, drag.to];
  if (isTap(drag) && map.solid?.some((tile) => sameTile(tile, at))) {
    const solid = map.solid.filter((tile) => !sameTile(tile, at));
    return [withOpening({ ...map, solid }, { is: "closed", at }), [at[0] + 0.5, at[1] + 0.5]];
  }
  const span: Segment = openingNear(map, drag)?.span ?? extentOf("secret_door", drag, map);
  return [withOpening(map, { is: "closed", span }), middleOf(span)];
}
