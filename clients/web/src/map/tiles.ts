import type { Token } from "../wire/types";

export type Tile = [number, number];

export function sameTile(one: Tile | undefined, other: Tile): boolean {
  return one?.[0] === other[0] && one[1] === other[1];
}

export function covers({ at: [left, top], size }: Token, [x, y]: Tile): boolean {
  return x >= left && x < left + size && y >= top && y < top + size;
}

/** One SVG path for any number of tiles, so that a large map stays a handful of elements. */
export function squares(tiles: Tile[], inset = 0): string {
  const side = 1 - 2 * inset;
  return tiles.map(([x, y]) => `M${x + inset} ${y + inset}h${side}v${side}h${-side}z`).join("");
}

const COMPASS = [
  ["↖ North-west", "↑ North", "↗ North-east"],
  ["← West", "Here", "→ East"],
  ["↙ South-west", "↓ South", "↘ South-east"],
];

/** The way from a tile to its neighbor. */
export function bearing(from: Tile, to: Tile): string | undefined {
  return COMPASS[to[1] - from[1] + 1]?.[to[0] - from[0] + 1];
}
