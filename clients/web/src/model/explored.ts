/** The shapes of what a side has explored, and of the part of that which it only remembers. */
import type { Explored, Map as Floorplan, Route } from "../wire/types";
import type { Tile } from "./tiles";
import { tilesOfZone, tilesPath } from "./tiles";

/** A rectangle's left, top, right and bottom edges, in tiles. */
export type Bounds = [number, number, number, number];
type Polygon = Explored["outlines"][number];

const AROUND = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx): Tile => [dx, dy]));

const polygonsPath = (polygons: Polygon[], unit: number) =>
  polygons.map((corners) => `M${corners.map(([x, y]) => `${x / unit} ${y / unit}`).join(" ")}z`).join("");

/** All the ground to show, as a path to fill nonzero. */
export function groundPath({ squares, outlines }: Explored, { unit }: Floorplan): string {
  return squares.map(([x, y, count]) => `M${x} ${y}h${count}v1h${-count}z`).join("") + polygonsPath(outlines, unit);
}

/** The ground that is out of sight. A wall's face, and the floor up to it, go with the tiles in front of them. */
export function rememberedPath(explored: Explored, { unit }: Floorplan, seen: Tile[]): string {
  const inSight = new Set(seen.map(String));
  const walked = new Set(tilesOfZone({ strips: explored.tiles }).map(String));
  const sees = ([x, y]: Tile, steps: Tile[]) => steps.some(([dx, dy]) => inSight.has(`${x + dx},${y + dy}`));

  function showsPolygon(polygon: Polygon): boolean {
    const middle = (axis: 0 | 1) => polygon.reduce((sum, corner) => sum + corner[axis], 0) / polygon.length / unit;
    const [x, y] = [middle(0), middle(1)];
    const tile: Tile = [Math.floor(x), Math.floor(y)];
    if (holds(polygon, (tile[0] + 0.5) * unit, (tile[1] + 0.5) * unit)) return inSight.has(String(tile));
    const [across, down] = [x - tile[0] - 0.5, y - tile[1] - 0.5];
    const toward = AROUND.filter(([dx, dy]) => dx * across + dy * down > Math.hypot(across, down) * 0.7);
    return sees(tile, toward);
  }

  const showsSquare = (tile: Tile) => (walked.has(String(tile)) ? inSight.has(String(tile)) : sees(tile, AROUND));
  const squares = tilesOfZone({ strips: explored.squares }).filter((tile) => !showsSquare(tile));
  const polygons = explored.outlines.filter((polygon) => !showsPolygon(polygon));
  return tilesPath(squares) + polygonsPath(polygons, unit);
}

function holds(polygon: Polygon, x: number, y: number): boolean {
  const crossed = polygon.filter(([x1, y1], index) => {
    const [x2, y2] = polygon.at(index - 1) ?? [x1, y1];
    return y1 > y !== y2 > y && x < x1 + ((y - y1) * (x2 - x1)) / (y2 - y1);
  });
  return crossed.length % 2 === 1;
}

/** The routes that go at most a step into the unexplored. The others can be tapped too, but are not worth marking. */
export function nearlyKnown(routes: Route[], explored?: Explored | null): Route[] {
  if (!explored?.own) return routes;
  const known = new Set(tilesOfZone({ strips: explored.tiles }).map(String));
  return routes.filter(({ path }) => path.slice(0, -1).every((tile) => known.has(String(tile))));
}

/** Those of some tiles that this seat has explored. */
export function onlyExplored(tiles: Tile[], explored?: Explored | null): Tile[] {
  if (!explored?.own) return tiles;
  return tiles.filter(([x, y]) =>
    explored.tiles.some(([left, row, count]) => row === y && left <= x && x < left + count),
  );
}

/** The rectangle around what this seat has explored, or null if it knows the whole map or none of it. */
export function knownBounds(explored?: Explored | null): Bounds | null {
  if (!explored?.own || explored.tiles.length === 0) return null;
  return explored.tiles.reduce<Bounds>(
    ([left, top, right, bottom], [x, y, count]) => [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x + count),
      Math.max(bottom, y + 1),
    ],
    [Infinity, Infinity, 0, 0],
  );
}
