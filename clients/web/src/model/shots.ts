/** Chooses what a TV's camera frames. It is calm: a shot stays for as long as it shows the action well. */
import type { Bounds } from "./explored";
import type { Tile } from "./tiles";

/** The point at the middle of the screen, in tiles, and the size of a tile, in pixels. */
export interface Shot {
  x: number;
  y: number;
  scale: number;
}

export interface Subject {
  /** The tiles that must be in view. */
  action: Bounds;
  /** The tiles that are good to have in view too. */
  others: Tile[];
  /** The map, or under fog what is known of it. */
  ground: Bounds;
}

/** How many tiles fill the screen's shorter side: at the closest, at the furthest that reads well, and at most. */
const CLOSEST = 7;
const READABLE = 10.5;
const FURTHEST = 60;
/** The tiles to leave around the action, for its dice and words. A shot is kept while it leaves `LEAST_ROOM`. */
const ROOM = 2.5;
const LEAST_ROOM = 1.25;
/** A shot that is this much wider than it need be gives way to a closer one. */
const TOO_WIDE = 1.4;

export function boundsOf(tiles: Tile[]): Bounds {
  return tiles.reduce<Bounds>(including, [Infinity, Infinity, -Infinity, -Infinity]);
}

/** The shot to move to, on a screen of this size. It is `now` itself if that will do. */
export function nextShot(now: Shot | null, { action, others, ground }: Subject, screen: Tile): Shot {
  const side = Math.min(...screen);
  const fitting = ([left, top, right, bottom]: Bounds) =>
    Math.min(screen[0] / (right - left), screen[1] / (bottom - top), side / CLOSEST);
  const all = grown(ground, 0.25);
  const isSmall = fitting(all) >= side / READABLE;

  let framed = isSmall ? all : grown(action, ROOM);
  for (const tile of isSmall ? [] : nearestFirst(others, action)) {
    const [left, top, right, bottom] = grown(boundsOf([tile]), 1);
    const wider = [[left, top] as Tile, [right - 1, bottom - 1] as Tile].reduce(including, framed);
    if (fitting(wider) >= side / READABLE) framed = wider;
  }
  const scale = isSmall ? fitting(all) : Math.max(Math.min(fitting(framed), side / (CLOSEST + 1)), side / FURTHEST);
  const [x, y] = [0, 1].map((axis) => {
    const half = (screen[axis] ?? 0) / scale / 2;
    const [least, most] = [(all[axis] ?? 0) + half, (all[axis + 2] ?? 0) - half];
    return least >= most ? middle(all, axis) : Math.min(Math.max(middle(framed, axis), least), most);
  });
  const ideal = { x: x ?? 0, y: y ?? 0, scale };
  const needed = isSmall ? ground : clipped(grown(action, LEAST_ROOM), ground);
  return now && now.scale * (isSmall ? 1.1 : TOO_WIDE) > scale && shows(now, needed, screen) ? now : ideal;
}

/** The shot part of the way from one to another. */
export function between(from: Shot, to: Shot, part: number): Shot {
  const mixed = (one: number, other: number) => one + (other - one) * part;
  return { x: mixed(from.x, to.x), y: mixed(from.y, to.y), scale: 1 / mixed(1 / from.scale, 1 / to.scale) };
}

function shows({ x, y, scale }: Shot, [left, top, right, bottom]: Bounds, [width, height]: Tile): boolean {
  return Math.max(x - left, right - x) * scale <= width / 2 && Math.max(y - top, bottom - y) * scale <= height / 2;
}

function including([left, top, right, bottom]: Bounds, [x, y]: Tile): Bounds {
  return [Math.min(left, x), Math.min(top, y), Math.max(right, x + 1), Math.max(bottom, y + 1)];
}

function grown([left, top, right, bottom]: Bounds, by: number): Bounds {
  return [left - by, top - by, right + by, bottom + by];
}

function clipped([left, top, right, bottom]: Bounds, to: Bounds): Bounds {
  return [Math.max(left, to[0]), Math.max(top, to[1]), Math.min(right, to[2]), Math.min(bottom, to[3])];
}

const middle = (bounds: Bounds, axis: number) => ((bounds[axis] ?? 0) + (bounds[axis + 2] ?? 0)) / 2;

function nearestFirst(tiles: Tile[], to: Bounds): Tile[] {
  const distance = ([x, y]: Tile) => Math.hypot(x - middle(to, 0), y - middle(to, 1));
  return tiles.toSorted((one, other) => distance(one) - distance(other));
}
