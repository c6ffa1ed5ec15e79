/** A map as an encounter file spells it out, and the edits to it. Lengths are in tiles. */
import type { Tile } from "../../map/tiles";

export type Point = [number, number];
export type Stroke = [number, number, number, number];
type DoorState = "open" | "closed" | "locked";

export interface Drawing {
  width: number;
  height: number;
  solid?: Tile[];
  difficult?: Tile[];
  walls?: Stroke[];
  windows?: Stroke[];
  doors?: { at?: Tile; span?: Stroke; state?: DoorState }[];
  picture?: { source: string; corners?: Stroke };
}

/** A door or a window. One without a span fills its tile. */
export interface Opening {
  is: DoorState | "window" | "wall" | "gap";
  at?: Tile;
  span?: Stroke;
}

export const LONGEST_SIDE = 200;
const HAIR = 0.02;

export const rounded = (length: number) => Math.round(length * 1000) / 1000;
export const lengthOf = ([x1, y1, x2, y2]: Stroke) => Math.hypot(x2 - x1, y2 - y1);
export const middleOf = ([x1, y1, x2, y2]: Stroke): Point => [(x1 + x2) / 2, (y1 + y2) / 2];

export function spanOf({ span, at: [x, y] = [0, 0] }: Pick<Opening, "at" | "span">): Stroke {
  return span ?? [x, y + 0.5, x + 1, y + 0.5];
}

function along([x1, y1, x2, y2]: Stroke, share: number): Point {
  return [rounded(x1 + (x2 - x1) * share), rounded(y1 + (y2 - y1) * share)];
}

/** How far along a stroke a point lies, from 0 at its start to 1 at its end. */
function shareOf(stroke: Stroke, [x, y]: Point): number {
  const [x1, y1, x2, y2] = stroke;
  return ((x - x1) * (x2 - x1) + (y - y1) * (y2 - y1)) / (lengthOf(stroke) ** 2 || 1);
}

export function distance(stroke: Stroke, point: Point): number {
  return lengthOf([...along(stroke, Math.min(Math.max(shareOf(stroke, point), 0), 1)), ...point]);
}

/** The walls, less whatever of them runs along the span. */
function cut(walls: Stroke[], span: Stroke): Stroke[] {
  const ends: Point[] = [along(span, 0), along(span, 1)];
  return walls.flatMap((wall): Stroke[] => {
    if (ends.some((end) => lengthOf([...along(wall, shareOf(wall, end)), ...end]) > HAIR)) return [wall];
    const shares = ends.map((end) => shareOf(wall, end));
    const [first, last] = [Math.min(...shares), Math.max(...shares)];
    if (last <= 0 || first >= 1) return [wall];
    const before: Stroke = [...along(wall, 0), ...along(wall, Math.max(first, 0))];
    const after: Stroke = [...along(wall, Math.min(last, 1)), ...along(wall, 1)];
    return [before, after].filter((piece) => lengthOf(piece) > HAIR);
  });
}

/** A wall along the grid is kept a tile at a time, so that it can be rubbed out the same way. */
export function withWall(map: Drawing, wall: Stroke): Drawing {
  const count = Number.isInteger(lengthOf(wall)) && (wall[0] === wall[2] || wall[1] === wall[3]) ? lengthOf(wall) : 1;
  const piece = (_: unknown, i: number): Stroke => [...along(wall, i / count), ...along(wall, (i + 1) / count)];
  return { ...map, walls: [...cut(map.walls ?? [], wall), ...Array.from({ length: count }, piece)] };
}

export function openingsOf({ doors = [], windows = [] }: Drawing): Opening[] {
  const all: Opening[] = [
    ...doors.map(({ at, span, state = "closed" }) => ({ is: state, at, span })),
    ...windows.map((span) => ({ is: "window" as const, span })),
  ];
  const rank = (opening: Opening) => middleOf(spanOf(opening)).reduce((x, y) => y * LONGEST_SIDE * 100 + x);
  return all.sort((one, other) => rank(one) - rank(other));
}

/** Puts an opening in place of any that is there, and of the wall under it. */
export function withOpening(map: Drawing, opening: Opening): Drawing {
  const { is, at, span } = opening;
  const middle = middleOf(spanOf(opening));
  const elsewhere = (other: Stroke) => lengthOf([...middleOf(other), ...middle]) > HAIR;
  const doors = (map.doors ?? []).filter((door) => elsewhere(spanOf(door)));
  const windows = (map.windows ?? []).filter(elsewhere);
  const cleared = { ...map, doors, windows, walls: span ? cut(map.walls ?? [], span) : map.walls };
  if (is === "gap") return cleared;
  if (is === "wall") return withWall(cleared, spanOf(opening));
  if (is === "window") return { ...cleared, windows: [...windows, spanOf(opening)] };
  return { ...cleared, doors: [...doors, { at, span, state: is }] };
}

/** Only the tiles and strokes whose middles `stay`. */
export function sifted(map: Drawing, stay: (middle: Point) => boolean): Drawing {
  const tiles = (all: Tile[] = []) => all.filter(([x, y]) => stay([x + 0.5, y + 0.5]));
  const strokes = (all: Stroke[] = []) => all.filter((stroke) => stay(middleOf(stroke)));
  return {
    ...map,
    solid: tiles(map.solid),
    difficult: tiles(map.difficult),
    walls: strokes(map.walls),
    windows: strokes(map.windows),
    doors: map.doors?.filter((door) => stay(middleOf(spanOf(door)))),
  };
}

export function resized(map: Drawing, wide: number, high: number): Drawing {
  const [width = 1, height = 1] = [wide, high].map((side) => Math.min(Math.max(side, 1), LONGEST_SIDE));
  const kept = sifted(map, ([x, y]) => x <= width && y <= height);
  const doors = kept.doors?.map((door) =>
    door.at && (door.at[0] >= width || door.at[1] >= height) ? { ...door, at: undefined } : door,
  );
  return { ...kept, doors, width, height };
}
