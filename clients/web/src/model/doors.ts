import type { Door, View } from "../wire/types";
import type { Tile } from "./tiles";
import { sameTile, tilesPath } from "./tiles";

type Point = [number, number];

/** In tiles: how far from a door a tap still lands on it, and the middle of a tile that is left for walking there. */
const SLACK = 0.3;
const MIDDLE = 0.25;

/** The door under a point, of those that are drawn along a span and so have no tile to themselves. */
export function doorUnder({ doors, map }: View, point: Point): Door | undefined {
  const inTheMiddle = point.every((along) => Math.abs((along % 1) - 0.5) < MIDDLE);
  const away = ({ span }: Door) =>
    span
      ? fromLine(
          point,
          span.map((length) => length / map.unit),
        )
      : Infinity;
  const near = doors.filter((door) => away(door) <= SLACK && (door.closed || !inTheMiddle));
  return near.sort((one, other) => away(one) - away(other))[0];
}

function fromLine([x, y]: Point, [x1 = 0, y1 = 0, x2 = 0, y2 = 0]: number[]): number {
  const [across, down] = [x2 - x1, y2 - y1];
  const along = ((x - x1) * across + (y - y1) * down) / (across ** 2 + down ** 2 || 1);
  const nearest = Math.min(1, Math.max(0, along));
  return Math.hypot(x - x1 - nearest * across, y - y1 - nearest * down);
}

/** One SVG path around the doors that these tiles name: the door's own outline, or else its tile. */
export function doorOutlines({ doors, map }: View, tiles: Tile[]): string {
  return tiles
    .map((tile) => {
      const span = doors.find(({ at }) => sameTile(at, tile))?.span;
      if (!span) return tilesPath([tile], 0.08);
      const [x1 = 0, y1 = 0, x2 = 0, y2 = 0] = span.map((length) => length / map.unit);
      const scale = SLACK / (Math.hypot(x2 - x1, y2 - y1) || 1);
      const [x, y] = [(y2 - y1) * scale, (x1 - x2) * scale];
      return `M${x1 + x} ${y1 + y}L${x2 + x} ${y2 + y} ${x2 - x} ${y2 - y} ${x1 - x} ${y1 - y}z`;
    })
    .join("");
}
