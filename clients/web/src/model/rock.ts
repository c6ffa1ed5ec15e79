/** The SVG paths that give solid tiles an outline and a height. Edges in a row merge, which keeps them cheap to paint. */
import type { Tile } from "./tiles";

/** How much of a tile its southern face takes up. */
const FACE = 0.3;

type Run = [x: number, y: number, length: number];

export function rockPaths(solid: Tile[]): { outline: string; faces: string; joints: string } {
  const all = new Set(solid.map(String));
  const openTo = (dx: number, dy: number) => solid.filter(([x, y]) => !all.has(`${x + dx},${y + dy}`));
  const rows = (dy: number) => runs(openTo(0, dy));
  const columns = (dx: number) => runs(openTo(dx, 0).map(([x, y]) => [y, x]));
  const south = rows(1);
  const outline = [
    ...rows(-1).map(([x, y, length]) => `M${x} ${y}h${length}`),
    ...south.map(([x, y, length]) => `M${x} ${y + 1}h${length}`),
    ...columns(-1).map(([y, x, length]) => `M${x} ${y}v${length}`),
    ...columns(1).map(([y, x, length]) => `M${x + 1} ${y}v${length}`),
  ];
  return {
    outline: outline.join(""),
    faces: south.map(([x, y, length]) => `M${x} ${y + 1}h${length}v${-FACE}h${-length}z`).join(""),
    joints: south.map(([x, y, length]) => `M${x} ${y + 1}m0 ${-FACE / 2}h${length}`).join(""),
  };
}

function runs(tiles: Tile[]): Run[] {
  const found: Run[] = [];
  for (const [x, y] of tiles.sort((one, other) => one[1] - other[1] || one[0] - other[0])) {
    const last = found.at(-1);
    if (last?.[1] === y && last[0] + last[2] === x) last[2]++;
    else found.push([x, y, 1]);
  }
  return found;
}
