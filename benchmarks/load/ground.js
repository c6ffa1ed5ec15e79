// Finds short walks on a map of whole tiles, from what a seat's view shows.
const WAYS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];
const [FLOOR, ROUGH, SHUT, ALLY, BARRED] = [0, 1, 2, 4, 8];

export const stepsApart = (a, b) => Math.max(Math.abs(a[0] - b[0]), Math.abs(a[1] - b[1]));

const bare = new WeakMap();

function tilesOf(map) {
  if (!bare.has(map)) {
    const tiles = new Uint8Array(map.width * map.height).fill(FLOOR);
    for (const [x, y] of map.difficult) tiles[y * map.width + x] = ROUGH;
    for (const [x, y] of map.solid) tiles[y * map.width + x] = BARRED;
    bare.set(map, tiles);
  }
  return bare.get(map);
}

/** The map must have a wall all round it. */
export class Ground {
  constructor(view, me) {
    this.me = me;
    this.width = view.map.width;
    this.turnsCost = view.rules === "counter-actions";
    this.walls = tilesOf(view.map).slice();
    for (const door of view.doors) if (door.closed) this.walls[this.index(door.at)] = door.locked ? BARRED : SHUT;
    if (view.explored?.own) this.barUnexplored(view.explored.tiles);
    this.tiles = this.walls.slice();
    for (const one of Object.values(view.tokens))
      this.tiles[this.index(one.at)] |= one.side === me.side ? ALLY : BARRED;
  }

  barUnexplored(strips) {
    const known = this.walls;
    this.walls = new Uint8Array(known.length).fill(BARRED);
    for (const [x, y, length] of strips) {
      const start = this.index([x, y]);
      this.walls.set(known.subarray(start, start + length), start);
    }
  }

  index([x, y]) {
    return y * this.width + x;
  }

  tile(index) {
    return [index % this.width, Math.floor(index / this.width)];
  }

  /** A shortest path to the first free tile that is `wanted(tile, steps)`. It may lead through shut doors. */
  pathTo(wanted, furthest) {
    const { tiles, walls, width } = this;
    const start = this.index(this.me.at);
    const cameFrom = new Map([[start, start]]);
    let ring = [start];
    for (let steps = 1; steps <= furthest && ring.length; steps++) {
      const next = [];
      for (const here of ring) {
        for (const [dx, dy] of WAYS) {
          const there = here + dx + dy * width;
          if (tiles[there] & BARRED || cameFrom.has(there)) continue;
          if (dx && dy && (walls[here + dx] | walls[there - dx] | walls[here] | walls[there]) & (SHUT | BARRED))
            continue;
          cameFrom.set(there, here);
          next.push(there);
          if (tiles[there] & (ALLY | SHUT) || !wanted(this.tile(there), steps)) continue;
          const path = [];
          for (let at = there; at !== start; at = cameFrom.get(at)) path.unshift(this.tile(at));
          return path;
        }
      }
      ring = next;
    }
    return [];
  }

  isShut(tile) {
    return (this.tiles[this.index(tile)] & SHUT) !== 0;
  }

  /** As much of a path as `feet` pay for, short of any shut door, and not ending on an ally. */
  within(path, feet) {
    let [from, heading, length] = [this.me.at, null, 0];
    for (const [place, to] of path.entries()) {
      const tile = this.tiles[this.index(to)];
      const way = [to[0] - from[0], to[1] - from[1]];
      const sharp = this.turnsCost && heading && heading[0] * way[0] + heading[1] * way[1] <= 0;
      feet -= (tile & ROUGH ? 10 : 5) + (sharp ? 5 : 0);
      if (feet < 0 || tile & SHUT) break;
      if (!(tile & ALLY)) length = place + 1;
      [from, heading] = [to, way];
    }
    return path.slice(0, length);
  }
}
