/** A map as an encounter file spells it out, and the edits to it. Lengths are in tiles. */
import type { Tile } from "./tiles";
import { isInsideMap } from "./tiles";

export type Point = [number, number];
export type Segment = [number, number, number, number];
type DoorState = "open" | "closed" | "locked";

/** A door is named by the tile `at`, which it fills unless it has a `span`. */
export interface DrawnDoor {
  at?: Tile;
  span?: Segment;
  state?: DoorState;
}

/** All that can be drawn. */
interface MapFeatures {
  solid?: Tile[];
  difficult?: Tile[];
  walls?: Segment[];
  windows?: Segment[];
  doors?: DrawnDoor[];
}

/** `MapDrawing` is the map of an encounter draft. */
export interface MapDrawing extends MapFeatures {
  width: number;
  height: number;
  picture?: { source: string; corners?: Segment };
  /** What a smaller grid has left out. Only the browser keeps it, for when the grid grows again. */
  outside?: MapFeatures;
}

/** A door or a window. One without a span fills its tile. */
export interface Opening {
  is: DoorState | "window" | "wall" | "gap";
  at?: Tile;
  span?: Segment;
}

export const LONGEST_SIDE = 200;
const EPSILON = 0.02;
/** How far beside a wall a door or a window may lie, and still be in it. Imported ones are seldom just on the line. */
const OPENING_SLACK = 0.25;

export const rounded = (length: number) => Math.round(length * 1000) / 1000;
export const lengthOf = ([x1, y1, x2, y2]: Segment) => Math.hypot(x2 - x1, y2 - y1);
export const middleOf = ([x1, y1, x2, y2]: Segment): Point => [(x1 + x2) / 2, (y1 + y2) / 2];

export function spanOf({ span, at: [x, y] = [0, 0] }: Pick<Opening, "at" | "span">): Segment {
  return span ?? [x, y + 0.5, x + 1, y + 0.5];
}

function along([x1, y1, x2, y2]: Segment, share: number): Point {
  return [rounded(x1 + (x2 - x1) * share), rounded(y1 + (y2 - y1) * share)];
}

/** How far along a segment a point lies, from 0 at its start to 1 at its end. */
function shareOf(segment: Segment, [x, y]: Point): number {
  const [x1, y1, x2, y2] = segment;
  return ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / (lengthOf(segment) ** 2 || 1);
}

export function distance(segment: Segment, point: Point): number {
  return lengthOf([...along(segment, Math.min(Math.max(shareOf(segment, point), 0), 1)), ...point]);
}

/** What is left of a segment when the part between two shares of it is taken out. */
function around(segment: Segment, first: number, last: number): Segment[] {
  if (last <= 0 || first >= 1) return [segment];
  const before: Segment = [...along(segment, 0), ...along(segment, Math.max(first, 0))];
  const after: Segment = [...along(segment, Math.min(last, 1)), ...along(segment, 1)];
  return [before, after].filter((piece) => lengthOf(piece) > EPSILON);
}

/** The shares of a segment at which it enters and leaves a box, edges included. Null if no length of it is inside. */
function crossing(segment: Segment, [left, top, right, bottom]: Segment): Point | null {
  const [x1, y1, x2, y2] = segment;
  const between = (from: number, to: number, low: number, high: number): number[] => {
    if (from !== to) return [low, high].map((edge) => (edge - from) / (to - from)).sort((one, other) => one - other);
    return from < low || from > high ? [1, 0] : [0, 1];
  };
  const [[a = 0, b = 0], [c = 0, d = 0]] = [between(x1, x2, left, right), between(y1, y2, top, bottom)];
  const [first, last] = [Math.max(a, c, 0), Math.min(b, d, 1)];
  return last - first > 1e-6 ? [first, last] : null;
}

/** The walls, less whatever of them runs along the span, at most `slack` to one side of it. */
function cut(walls: Segment[], span: Segment, slack = EPSILON): Segment[] {
  const ends: Point[] = [along(span, 0), along(span, 1)];
  return walls.flatMap((wall): Segment[] => {
    if (ends.some((end) => lengthOf([...along(wall, shareOf(wall, end)), ...end]) > slack)) return [wall];
    const shares = ends.map((end) => shareOf(wall, end));
    return around(wall, Math.min(...shares), Math.max(...shares));
  });
}

/** Adds a wall, with a gap for every door and window that lies along it. */
export function withWall(map: MapDrawing, wall: Segment): MapDrawing {
  const count = Number.isInteger(lengthOf(wall)) && (wall[0] === wall[2] || wall[1] === wall[3]) ? lengthOf(wall) : 1;
  const piece = (_: unknown, i: number): Segment => [...along(wall, i / count), ...along(wall, (i + 1) / count)];
  const pieces = openingsOf(map).reduce(
    (rest, one) => cut(rest, spanOf(one), slackOf(one)),
    Array.from({ length: count }, piece),
  );
  return { ...map, walls: [...cut(map.walls ?? [], wall), ...pieces] };
}

/** How far a wall may lie beside an opening. A short one allows less, or a crossing wall would count as along it. */
const slackOf = (opening: Opening) => Math.min(OPENING_SLACK, lengthOf(spanOf(opening)) / 4);

export function openingsOf({ doors = [], windows = [] }: MapDrawing): Opening[] {
  const all: Opening[] = [
    ...doors.map(({ at, span, state = "closed" }) => ({ is: state, at, span })),
    ...windows.map((span) => ({ is: "window" as const, span })),
  ];
  const rank = (opening: Opening) => middleOf(spanOf(opening)).reduce((x, y) => y * LONGEST_SIDE * 100 + x);
  return all.sort((one, other) => rank(one) - rank(other));
}

/** Puts an opening in place of any that is there, and of the wall under it. */
export function withOpening(map: MapDrawing, opening: Opening): MapDrawing {
  const { is, at, span } = opening;
  const middle = middleOf(spanOf(opening));
  const elsewhere = (other: Segment) => lengthOf([...middleOf(other), ...middle]) > EPSILON;
  const doors = (map.doors ?? []).filter((door) => elsewhere(spanOf(door)));
  const windows = (map.windows ?? []).filter(elsewhere);
  const cleared = { ...map, doors, windows, walls: span ? cut(map.walls ?? [], span, slackOf(opening)) : map.walls };
  if (is === "gap") return cleared;
  if (is === "wall") return withWall(cleared, spanOf(opening));
  if (is === "window") return { ...cleared, windows: [...windows, spanOf(opening)] };
  return { ...cleared, doors: [...doors, { at, span, state: is }] };
}

/** Gives each door that has no tile the nearest to its middle that names no other. */
export function withDoorsNamed(map: MapDrawing): MapDrawing {
  if (!map.doors?.some(({ at }) => !at)) return map;
  const taken = new Set([...map.doors, ...(map.outside?.doors ?? [])].map(({ at }) => String(at)));
  function nameFor(door: DrawnDoor): Tile | undefined {
    const [x, y] = middleOf(spanOf(door));
    const [column, row] = [Math.floor(x), Math.floor(y)];
    const away = ([left, top]: Tile) => Math.hypot(left + 0.5 - x, top + 0.5 - y);
    const near: Tile[] = [[column, row], ...tilesIn([column - 3, row - 3, column + 4, row + 4])];
    const free = near.filter((tile) => isInsideMap(map, tile) && !taken.has(String(tile)));
    const [tile] = free.sort((one, other) => away(one) - away(other));
    taken.add(String(tile));
    return tile;
  }
  return { ...map, doors: map.doors.map((door) => (door.at ? door : { ...door, at: nameFor(door) })) };
}

/** Only the tiles and segments that `stay`. A tile is judged by a segment across its middle. */
export function filterFeatures<Sifted extends MapFeatures>(map: Sifted, stay: (segment: Segment) => boolean): Sifted {
  const tiles = (all: Tile[] = []) => all.filter((at) => stay(spanOf({ at })));
  return {
    ...map,
    solid: tiles(map.solid),
    difficult: tiles(map.difficult),
    walls: (map.walls ?? []).filter(stay),
    windows: (map.windows ?? []).filter(stay),
    doors: map.doors?.filter((door) => stay(spanOf(door))),
  };
}

function holds([left, top, right, bottom]: Segment, [x, y]: Point): boolean {
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** Erases the tiles, doors and windows whose middles are in the box, and the part of each wall that is in it. */
export function erased(map: MapDrawing, box: Segment): MapDrawing {
  const walls = (map.walls ?? []).flatMap((wall) => outsideOf(wall, box));
  return { ...filterFeatures(map, (segment) => !holds(box, middleOf(segment))), walls };
}

/** Erases one tile's length of a wall, where that comes nearest to the point. */
export function withWallErased(map: MapDrawing, wall: Segment, point: Point): MapDrawing {
  const share = Math.min(Math.max(shareOf(wall, point), 0.001), 0.999);
  const [x = 0, y = 0] = ([0, 1] as const).map((axis) =>
    Math.floor(wall[axis] + ((wall[axis + 2] ?? 0) - wall[axis]) * share),
  );
  const inside = crossing(wall, [x, y, x + 1, y + 1]) ?? [0, 0];
  const others = cut(
    (map.walls ?? []).filter((other) => other !== wall),
    [...along(wall, inside[0]), ...along(wall, inside[1])],
  );
  return { ...map, walls: [...others, ...around(wall, ...(lengthOf(wall) > EPSILON ? inside : ([0, 1] as Point)))] };
}

function outsideOf(wall: Segment, box: Segment): Segment[] {
  const inside = crossing(wall, box);
  return inside ? around(wall, ...inside) : [wall];
}

export function countFeatures({ solid, difficult, walls, windows, doors }: MapFeatures = {}): number {
  return [solid, difficult, walls, windows, doors].reduce((sum, all) => sum + (all?.length ?? 0), 0);
}

export const isEmptyMap = (map: MapDrawing) => !map.picture && countFeatures(map) + countFeatures(map.outside) === 0;

/** Resizes the grid. What falls wholly off a smaller one goes `outside`, and comes back onto a larger one. */
export function resized(map: MapDrawing, wide: number, high: number): MapDrawing {
  const [width = 1, height = 1] = [wide, high].map((side) => Math.min(Math.max(side, 1), LONGEST_SIDE));
  const { outside = {} } = map;
  const both = <Feature>(one: Feature[] = [], other: Feature[] = []) => [...one, ...other];
  const all: MapFeatures = {
    solid: both(map.solid, outside.solid),
    difficult: both(map.difficult, outside.difficult),
    walls: both(map.walls, outside.walls),
    windows: both(map.windows, outside.windows),
    doors: both(map.doors, outside.doors),
  };
  const reaches = (one: number, other: number, side: number) =>
    Math.min(one, other) < side || Math.max(one, other) <= side;
  const onGrid = ([x1, y1, x2, y2]: Segment) => reaches(x1, x2, width) && reaches(y1, y2, height);
  const inside = filterFeatures(all, onGrid);
  const doors = inside.doors?.map((door) =>
    door.at && (door.at[0] >= width || door.at[1] >= height) ? { ...door, at: undefined } : door,
  );
  return { ...map, ...inside, doors, width, height, outside: filterFeatures(all, (segment) => !onGrid(segment)) };
}

/** The tiles in a box whose sides lie on the grid's lines. */
export function tilesIn([left, top, right, bottom]: Segment): Tile[] {
  const across = right - left;
  return Array.from({ length: across * (bottom - top) }, (_, i) => [left + (i % across), top + Math.floor(i / across)]);
}
