/** The geometry of tiles, and the SVG paths that draw them. */
import type { Map as Floorplan, Token, ZoneView } from "../wire/types";

export type Tile = [number, number];

export function sameTile(one: Tile | undefined, other: Tile): boolean {
  return one?.[0] === other[0] && one[1] === other[1];
}

export function isInsideMap({ width, height }: { width: number; height: number }, [x, y]: Tile): boolean {
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** The tile of something on the map. With no map nothing has one, and all things count as lying together. */
export const tileOf = ({ at }: { at?: Tile }): Tile => at ?? [0, 0];

export function covers(token: Token, [x, y]: Tile): boolean {
  const [[left, top], size] = [tileOf(token), token.size];
  return x >= left && x < left + size && y >= top && y < top + size;
}

/** One SVG path for any number of tiles, so that a large map stays a handful of elements. Neighbors in a row merge. */
export function tilesPath(tiles: Tile[], inset = 0): string {
  const side = 1 - 2 * inset;
  const strips: { x: number; y: number; width: number }[] = [];
  for (const [x, y] of tiles) {
    const last = strips.at(-1);
    if (inset === 0 && last?.y === y && last.x + last.width === x) last.width++;
    else strips.push({ x, y, width: side });
  }
  return strips.map(({ x, y, width }) => `M${x + inset} ${y + inset}h${width}v${side}h${-width}z`).join("");
}

/** The floor less some tiles, as a path to fill even-odd. */
export function allButPath({ width, height, solid }: Floorplan, tiles: Tile[]): string {
  const holes = new Map([...tiles, ...solid].map((tile) => [String(tile), tile]));
  return `M0 0h${width}v${height}H0z${tilesPath([...holes.values()])}`;
}

export function dotsPath(tiles: Tile[]): string {
  return tiles.map(([x, y]) => `M${x + 0.39} ${y + 0.5}a.11 .11 0 1 0 .22 0a.11 .11 0 1 0 -.22 0`).join("");
}

/** The steps between the nearest tiles of two tokens: 1 for neighbors. */
export function tilesBetween(one: Token, other: Token): number {
  const [here, there] = [tileOf(one), tileOf(other)];
  const along = (axis: 0 | 1) =>
    Math.max(here[axis] - there[axis] - other.size, there[axis] - here[axis] - one.size) + 1;
  return Math.max(along(0), along(1));
}

/** `toggleTile` adds a tile to a list, or takes it out if it is there. */
export function toggleTile(tiles: Tile[] = [], tile: Tile): Tile[] {
  const others = tiles.filter((other) => !sameTile(other, tile));
  return others.length < tiles.length ? others : [...tiles, tile];
}

export function tilesOfZone({ strips }: Pick<ZoneView, "strips">): Tile[] {
  return strips.flatMap(([x, y, length]) => Array.from({ length }, (_, along): Tile => [x + along, y]));
}

/** The outer edges of some tiles, as an SVG path to stroke. */
export function outlinePath(tiles: Tile[]): string {
  const inside = new Set(tiles.map(String));
  const unless = (x: number, y: number, edge: string) => (inside.has(`${x},${y}`) ? "" : edge);
  const edges = ([x, y]: Tile) => [
    unless(x, y - 1, `M${x} ${y}h1`),
    unless(x, y + 1, `M${x} ${y + 1}h1`),
    unless(x - 1, y, `M${x} ${y}v1`),
    unless(x + 1, y, `M${x + 1} ${y}v1`),
  ];
  return tiles.flatMap(edges).join("");
}
