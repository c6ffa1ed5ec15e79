/** The things on a map, as an encounter file lists them, and the edits to them. Each edit returns a new layout. */

import type { JsonObject } from "../lib/json";
import type { DrawnDoor, MapDrawing, Point, Segment } from "./mapDrawing";
import { distance, spanOf, tilesIn, withDoorsNamed, withOpening } from "./mapDrawing";
import type { Tile } from "./tiles";
import { isInsideMap, sameTile } from "./tiles";

/** Where several lie on one tile, a tap finds the first of these. */
const PARTS = ["doors", "rooms", "chests", "lights", "traps", "darkness"] as const;
export type Part = (typeof PARTS)[number];

/** A file's entry. A door's also has its `state`, and a dark area is its `box`: its left, top, right and bottom tiles. */
export type Entry = JsonObject & { id?: string; name?: string; at?: Tile; tiles?: Tile[]; box?: Segment };

export interface Thing {
  part: Part;
  entry: Entry;
}

export type Dungeon = JsonObject & {
  [part in Exclude<Part, "darkness"> | "groups"]?: Entry[];
} & { fog?: boolean; dark?: boolean; darkness?: Segment[] };

/** A map with all that is on it, other than creatures. */
export interface Layout {
  map: MapDrawing;
  dungeon?: Dungeon;
}

const NEAR = 0.3;
const NOUNS = { rooms: "Note", chests: "Chest", traps: "Trap", darkness: "Darkness", lights: "Light", doors: "Door" };

export const keyOf = ({ part, entry }: { part: string; entry: Entry }) =>
  `${part} ${entry.id ?? entry.at ?? entry.box}`;

export function titleOfThing({ part, entry }: Thing): string {
  if (part === "doors") return entry.secret ? "Secret door" : entry.key ? "Door with a key" : "Door";
  return entry.name || NOUNS[part];
}

/** The things of one list, as the file has them. */
export function listedThings(dungeon: Dungeon | undefined, part: Part): Thing[] {
  const entries = part === "darkness" ? dungeon?.darkness?.map((box) => ({ box })) : dungeon?.[part];
  return entries?.map((entry) => ({ part, entry })) ?? [];
}

/** All that can be selected, which includes the doors that the dungeon says nothing of. */
export function thingsOf({ map, dungeon }: Layout): Thing[] {
  const details = new Map(dungeon?.doors?.map((door) => [String(door.at), door]));
  const doors = (withDoorsNamed(map).doors ?? []).map(({ at, state = "closed" }): Thing => {
    return { part: "doors", entry: { ...details.get(String(at)), at, state } };
  });
  return PARTS.flatMap((part) => (part === "doors" ? doors : listedThings(dungeon, part)));
}

export const isPlainDoor = ({ part, entry }: Thing) => part === "doors" && !entry.secret && entry.key == null;

export function tilesOfThing({ entry: { at, tiles, box } }: Thing): Tile[] {
  return box ? tilesIn([box[0], box[1], box[2] + 1, box[3] + 1]) : (tiles ?? (at ? [at] : []));
}

export function doorAt(map: MapDrawing, at: Tile | undefined): DrawnDoor | undefined {
  return at && withDoorsNamed(map).doors?.find((door) => sameTile(door.at, at));
}

export function thingAt(layout: Layout, point: Point, only?: Part): Thing | undefined {
  const tile: Tile = [Math.floor(point[0]), Math.floor(point[1])];
  const spans = new Map(withDoorsNamed(layout.map).doors?.map(({ at, span }) => [String(at), span]));
  return thingsOf(layout).find((thing) => {
    if (only && thing.part !== only) return false;
    const span = thing.part === "doors" && spans.get(String(thing.entry.at));
    return span ? distance(span, point) < NEAR : tilesOfThing(thing).some((other) => sameTile(other, tile));
  });
}

/** The thing somewhere else, unless that would take it off the map. */
export function shifted(map: MapDrawing, thing: Thing, [right, down]: Tile): Thing | undefined {
  const move = ([x, y]: Tile): Tile => [x + right, y + down];
  const { at, tiles, box } = thing.entry;
  const place = box
    ? { box: box.map((edge, index) => edge + (index % 2 ? down : right)) as Segment }
    : tiles
      ? { tiles: tiles.map(move) }
      : { at: at && move(at) };
  const moved = { ...thing, entry: { ...thing.entry, ...place } };
  return tilesOfThing(moved).every((tile) => isInsideMap(map, tile)) ? moved : undefined;
}

export function withSettings<Whole extends Layout>(layout: Whole, settings: Dungeon): Whole {
  return { ...layout, dungeon: { ...layout.dungeon, ...settings } };
}

function withList<Whole extends Layout>(layout: Whole, part: Part, things: Thing[]): Whole {
  const list = things.map(({ entry }) => entry.box ?? entry);
  return withSettings(layout, { [part]: list.length > 0 ? list : undefined });
}

/** Adds a thing, or puts it in place of `old`, which by default is the one with its id or its tile. */
export function withThing<Whole extends Layout>(layout: Whole, thing: Thing, old = thing): Whole {
  if (thing.part === "doors") return withDoor(layout, thing);
  const things = listedThings(layout.dungeon, thing.part);
  const index = things.findIndex((other) => keyOf(other) === keyOf(old));
  return withList(layout, thing.part, index < 0 ? [...things, thing] : things.with(index, thing));
}

function withDoor<Whole extends Layout>(layout: Whole, thing: Thing): Whole {
  const { at, state, secret, key, find, found_by } = thing.entry;
  const map = withDoorsNamed(layout.map);
  const doors = map.doors?.map((door) => (at && sameTile(door.at, at) ? ({ ...door, state } as DrawnDoor) : door));
  const details = { ...thing, entry: secret ? { at, secret, key, find, found_by } : { at, key } };
  const others = listedThings(layout.dungeon, "doors").filter((other) => keyOf(other) !== keyOf(thing));
  return withList({ ...layout, map: { ...map, doors } }, "doors", isPlainDoor(thing) ? others : [...others, details]);
}

/** A secret door leaves the wall that it seemed to be, and any other leaves a gap. */
export function withoutThing<Whole extends Layout>(layout: Whole, thing: Thing): Whole {
  const door = thing.part === "doors" && doorAt(layout.map, thing.entry.at);
  if (door) {
    const { at, span } = door;
    const map = withOpening(layout.map, { at, span, is: span && thing.entry.secret ? "wall" : "gap" });
    const rock = at && !span && thing.entry.secret ? [at] : [];
    return withDrawing(layout, { ...map, solid: [...(map.solid ?? []), ...rock] });
  }
  const others = listedThings(layout.dungeon, thing.part).filter((other) => keyOf(other) !== keyOf(thing));
  return withList(layout, thing.part, others);
}

/** Replaces the drawing. A door's secret and key stay with the door that hangs where it did, and go if none does. */
export function withDrawing<Whole extends Layout>(layout: Whole, drawing: MapDrawing): Whole {
  const details = listedThings(layout.dungeon, "doors");
  if (details.length === 0) return { ...layout, map: drawing };
  const map = withDoorsNamed(drawing);
  const everyDoor = ({ doors = [], outside }: MapDrawing) => [...doors, ...(outside?.doors ?? [])];
  const spans = new Map(everyDoor(layout.map).map((door) => [String(door.at), String(spanOf(door))]));
  const names = new Map(everyDoor(map).map((door) => [String(spanOf(door)), door.at]));
  const kept = details.flatMap((thing) => {
    const at = names.get(spans.get(String(thing.entry.at)) ?? "");
    return at ? [{ ...thing, entry: { ...thing.entry, at } }] : [];
  });
  return withList({ ...layout, map }, "doors", kept);
}

/** The dungeon without what lies off the grid. */
export function onGrid({ map, dungeon }: Layout): Dungeon | undefined {
  const doors = new Set(map.doors?.map(({ at }) => String(at)));
  const inside = (tile: Tile) => isInsideMap(map, tile);
  function clipped({ part, entry }: Thing): Entry | false {
    const { at, tiles, box } = entry;
    if (tiles) return tiles.some(inside) && { ...entry, tiles: tiles.filter(inside) };
    if (!box) return (part === "doors" ? doors.has(String(at)) : !at || inside(at)) && entry;
    const [left, top, right, bottom] = box;
    return (
      inside([left, top]) && { box: [left, top, Math.min(right, map.width - 1), Math.min(bottom, map.height - 1)] }
    );
  }
  const clip = (layout: Layout, part: Part) => {
    const entries = listedThings(dungeon, part).map(clipped);
    return withList(
      layout,
      part,
      entries.flatMap((entry) => (entry ? [{ part, entry }] : [])),
    );
  };
  return dungeon && PARTS.reduce(clip, { map, dungeon }).dungeon;
}

export const countThings = (dungeon?: Dungeon) => PARTS.reduce((sum, part) => sum + (dungeon?.[part]?.length ?? 0), 0);

/**
 * Puts another map in place of a layout's, with the things that it brings. Traps and chests stay. So does all else if
 * the size is the same, since that is most likely a new version of the same map.
 */
export function withOtherMap<Whole extends Layout>(layout: Whole, { map, dungeon: brought }: Layout): Whole {
  const same = map.width === layout.map.width && map.height === layout.map.height;
  const ofTheMap = { lights: undefined, darkness: undefined, rooms: undefined, doors: undefined };
  const under = withDrawing(same ? layout : withSettings(layout, ofTheMap), map);
  const listed = new Set(listedThings(brought, "doors").map(keyOf));
  const things = thingsOf({ map, dungeon: brought }).filter((it) => it.part !== "doors" || listed.has(keyOf(it)));
  const furnished = things.reduce((whole, thing) => withThing(whole, thing), under);
  return brought?.dark ? withSettings(furnished, { dark: true }) : furnished;
}
