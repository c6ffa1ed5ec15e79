/** The GM's view of a table as a layout to edit, and the rulings that turn one such layout into another. */

import type { JsonObject } from "../lib/json";
import { sameJson } from "../lib/json";
import type { View } from "../wire/types";
import type { Entry, Layout, Part } from "./dungeon";
import { keyOf, listedThings } from "./dungeon";
import type { DrawnDoor, Segment } from "./mapDrawing";
import { spanOf, withDoorsNamed } from "./mapDrawing";

export type Ruling = JsonObject & { do: string };

export function layoutOf(view: View): Layout {
  const { width, height, unit, solid, difficult, walls, windows = [], picture } = view.map;
  const inTiles = (segment: number[]) => segment.map((length) => length / unit) as Segment;
  const doors = view.doors.map(({ at, span, closed, locked }): DrawnDoor => {
    return { at, span: span ? inTiles(span) : undefined, state: locked ? "locked" : closed ? "closed" : "open" };
  });
  return {
    map: {
      ...{ width, height, solid, difficult, doors },
      walls: walls.map(inTiles),
      windows: windows.map(inTiles),
      picture: picture ? { source: picture.digest, corners: inTiles(picture.corners) } : undefined,
    },
    dungeon: {
      fog: !!view.explored,
      dark: !!view.lighting?.dark,
      darkness: view.lighting?.darkness,
      lights: view.lighting?.lights.filter(({ standing }) => standing).map(({ at, radius }) => ({ at, radius })),
      doors: view.door_notes?.map((note) => ({ ...note })),
      traps: view.traps?.map(({ terms }) => terms as Entry),
      chests: view.chests?.map(({ terms }) => terms as Entry),
      rooms: view.rooms?.map((room) => ({ ...room })),
    },
  };
}

interface Rulings {
  put(entry: Entry): Ruling;
  remove(entry: Entry): Ruling;
  move?(from: Entry, to: Entry): Ruling;
}

const darkness = (dark: boolean, { box }: Entry) => ({
  do: "set_darkness",
  dark,
  at: box?.slice(0, 2),
  to: box?.slice(2),
});

const RULINGS: Record<Exclude<Part, "doors">, Rulings> = {
  lights: {
    put: (light) => ({ do: "set_light", ...light }),
    remove: ({ at }) => ({ do: "remove_light", at }),
    move: (from, to) => ({ do: "move_light", at: from.at, to: to.at }),
  },
  darkness: { put: (area) => darkness(true, area), remove: (area) => darkness(false, area) },
  traps: { put: (trap) => ({ do: "trap", trap }), remove: ({ id }) => ({ do: "remove_trap", id }) },
  chests: {
    put: (chest) => ({ do: "chest", chest }),
    remove: ({ at }) => ({ do: "remove_chest", at }),
    move: (from, to) => ({ do: "move_chest", at: from.at, to: to.at }),
  },
  rooms: {
    put: (room) => ({ do: "room", room }),
    remove: ({ at }) => ({ do: "remove_room", at }),
    move: (from, to) => ({ do: "move_room", at: from.at, to: to.at }),
  },
};

/** They come in an order that never leaves a gap in a wall meanwhile, since the players would see through it. */
export function rulingsBetween(before: Layout, after: Layout): Ruling[] {
  const [old, doors] = [doorsOf(before), doorsOf(after)];
  const { fog, dark } = after.dungeon ?? {};
  // A stroke that hangs a door changes the walls only to make way for it, which the door's own ruling does.
  const hangsDoor = [...doors].some(([place, { span }]) => span && !old.has(place));
  return [
    ...[...doors].flatMap(([place, door]) => doorRulings(old.get(place), door)),
    ...(hangsDoor ? [] : reshaping(before, after)),
    ...[...old].flatMap(([place, { at, span }]) =>
      doors.has(place) || (!span && isRepainted(after, at)) ? [] : [{ do: "remove_door", at }],
    ),
    ...Object.entries(RULINGS).flatMap(([part, rulings]) => thingRulings(part as Part, rulings, before, after)),
    ...(fog === before.dungeon?.fog ? [] : [{ do: "fog", on: fog }]),
    ...(dark === before.dungeon?.dark ? [] : [{ do: "set_darkness", dark }]),
  ];
}

type Door = DrawnDoor & Entry;

/** By where they hang. */
function doorsOf({ map, dungeon }: Layout): Map<string, Door> {
  const details = new Map(dungeon?.doors?.map((door) => [String(door.at), door]));
  const doors = withDoorsNamed(map).doors ?? [];
  return new Map(doors.map((door) => [String(spanOf(door)), { ...details.get(String(door.at)), ...door }]));
}

/** Painting a tile takes away the door that fills it. */
const isRepainted = ({ map }: Layout, at: unknown) => map.solid?.some((tile) => sameJson(tile, at));

function doorRulings(old: Door | undefined, door: Door): Ruling[] {
  if (!old) return [{ do: "add_door", at: door.at, span: door.span, secret: !!door.secret, cut: true }];
  const details = ({ secret, find, key }: Door) => ({
    secret: !!secret,
    find: find ?? undefined,
    key: key ?? undefined,
  });
  const finders = ({ found_by }: Door) => (door.secret ? ((found_by ?? []) as string[]) : []);
  const reveal = (found: boolean) => (side: string) => ({ do: "reveal_door", at: old.at, side, found });
  return [
    ...(sameJson(details(old), details(door)) ? [] : [{ do: "door_details", at: old.at, ...details(door) }]),
    ...missingFrom(finders(old), finders(door)).map(reveal(true)),
    ...missingFrom(finders(door), finders(old)).map(reveal(false)),
    ...(old.state === door.state ? [] : [{ do: "door", at: old.at, to: door.state }]),
  ];
}

/** Those of `some` that `all` lacks. */
function missingFrom<Item>(all: Item[] = [], some: Item[] = []): Item[] {
  const held = new Set(all.map(String));
  return some.filter((item) => !held.has(String(item)));
}

function reshaping({ map: old }: Layout, { map }: Layout): Ruling[] {
  const [solid, difficult] = [missingFrom(old.solid, map.solid), missingFrom(old.difficult, map.difficult)];
  const cleared = [...missingFrom(map.solid, old.solid), ...missingFrom(map.difficult, old.difficult)];
  const doorways = (map.doors ?? []).flatMap(({ at, span }) => (at && !span ? [at] : []));
  const change = {
    solid,
    difficult,
    floor: missingFrom([...solid, ...difficult, ...doorways], cleared),
    cut: joined([...missingFrom(map.walls, old.walls), ...missingFrom(map.windows, old.windows)]),
    walls: joined(missingFrom(old.walls, map.walls)),
    windows: missingFrom(old.windows, map.windows),
  };
  return Object.values(change).some((list) => list.length > 0) ? [{ do: "reshape", ...change }] : [];
}

/** The same segments, with each that goes straight on from the one before joined to it. */
function joined(segments: Segment[]): Segment[] {
  const whole: Segment[] = [];
  for (const [x1, y1, x2, y2] of segments) {
    const last = whole.at(-1);
    const goesOn = last?.[2] === x1 && last[3] === y1 && (x1 - last[0]) * (y2 - y1) === (y1 - last[1]) * (x2 - x1);
    if (goesOn) whole[whole.length - 1] = [last[0], last[1], x2, y2];
    else whole.push([x1, y1, x2, y2]);
  }
  return whole;
}

function thingRulings(part: Part, { put, remove, move }: Rulings, before: Layout, after: Layout): Ruling[] {
  const byKey = ({ dungeon }: Layout) => new Map(listedThings(dungeon, part).map((it) => [keyOf(it), it.entry]));
  const [old, now] = [byKey(before), byKey(after)];
  const gone = [...old].flatMap(([key, entry]) => (now.has(key) ? [] : [entry]));
  const changed = [...now].flatMap(([key, entry]) => (sameJson(old.get(key), entry) ? [] : [entry]));
  const [[from], [to]] = [gone, changed];
  if (move && from && to && sameJson({ ...from, at: to.at }, to) && changed.length === 1) return [move(from, to)];
  // A thing is put down before its old self goes, so that a refusal loses nothing. But dark areas may overlap.
  return part === "darkness" ? [...gone.map(remove), ...changed.map(put)] : [...changed.map(put), ...gone.map(remove)];
}
