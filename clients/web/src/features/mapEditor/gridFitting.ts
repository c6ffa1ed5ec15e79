/** Fits the grid to a picture, by moving the picture's corners. The map then takes the picture's size. */
import type { MapDrawing, Segment } from "../../model/mapDrawing";
import { LONGEST_SIDE, resized, rounded } from "../../model/mapDrawing";

export const SQUARES_FITTED = 3;
const SLIVER = 0.25;

export function cornersOf({ picture, width, height }: MapDrawing): Segment {
  return picture?.corners ?? [0, 0, width, height];
}

export function fitted(map: MapDrawing, left: number, top: number, across: number): MapDrawing {
  if (!map.picture) return map;
  const [x1, y1, x2, y2] = cornersOf(map);
  const [right, bottom] = [left + across, top + (across * (y2 - y1)) / (x2 - x1)];
  const corners = [left, top, right, bottom].map(rounded) as Segment;
  const sized = resized(map, Math.ceil(right - SLIVER), Math.ceil(bottom - SLIVER));
  return { ...sized, picture: { ...map.picture, corners } };
}

/** `box` lies over `SQUARES_FITTED` of the picture's own squares each way. */
export function fittedTo(map: MapDrawing, [x1, y1, x2, y2]: Segment): MapDrawing {
  const [left, top, right] = cornersOf(map);
  const scale = (2 * SQUARES_FITTED) / (x2 - x1 + (y2 - y1));
  const across = (right - left) * scale;
  const margin = (tiles: number) => tiles - Math.ceil(tiles - SLIVER);
  return across <= LONGEST_SIDE ? fitted(map, margin((left - x1) * scale), margin((top - y1) * scale), across) : map;
}

/**
 * Lays a picture under the map. Its size in tiles is read from a name like "crypt 30x20.png", as map makers write it.
 */
export function underPicture(
  map: MapDrawing,
  source: string,
  [wide, high]: [number, number],
  name: string,
): MapDrawing {
  const named = Number(name.match(/(?:^|\D)(\d{1,3}) ?[x×] ?\d{1,3}(?!\d)/)?.[1]);
  const across = named > 0 && named <= LONGEST_SIDE ? named : map.width;
  const laid = { ...map, picture: { source, corners: [0, 0, across, rounded((across * high) / wide)] as Segment } };
  return map.walls?.length || map.solid?.length ? laid : fitted(laid, 0, 0, across);
}
