/** Each tool is one drag from a point to a point, or two presses of Enter. */

import type { MapDrawing, Opening, Point, Segment } from "../../model/mapDrawing";
import {
  distance,
  erased,
  filterFeatures,
  lengthOf,
  middleOf,
  openingsOf,
  rounded,
  spanOf,
  tilesIn,
  withOpening,
  withWall,
  withWallErased,
} from "../../model/mapDrawing";
import type { Tile } from "../../model/tiles";
import { fittedTo, SQUARES_FITTED } from "./gridFitting";

export const DRAWING_TOOLS = {
  move: "Drag the map to pan. Tap a door to open, close or lock it.",
  wall: "Drag from corner to corner. Hold Shift to leave the grid. Doors and windows on the way are kept.",
  room: "Drag out a rectangle of walls. Doors and windows on the way are kept.",
  door: "Tap the edge of a tile, or drag along it. Tap a window to make it a door.",
  window: "Tap the edge of a tile, or drag along it. A window stops steps, but not sight.",
  rock: "Tap a tile, or drag over many, to fill them in.",
  difficult: "Tap a tile, or drag over many, to make the ground difficult.",
  erase: "Tap a tile’s length of wall, a door or a tile, or drag a box over many.",
  fit: `Drag a box over ${SQUARES_FITTED} × ${SQUARES_FITTED} of the picture’s own squares.`,
};
export type DrawingTool = keyof typeof DRAWING_TOOLS;

export interface Drag {
  from: Point;
  to: Point;
  free: boolean;
}

const NEAR = 0.25;
const NEXT_STATE = { closed: "locked", locked: "open", open: "closed" } as const;

export const drawsLines = (tool: string) => ["wall", "door", "window", "secret_door"].includes(tool);
export const isTap = ({ from, to }: Drag) => lengthOf([...from, ...to]) < NEAR;

/** The door or window that hangs under a tap. */
export function openingNear(map: MapDrawing, drag: Drag): Opening | undefined {
  return isTap(drag) ? openingsOf(map).find(({ span }) => span && distance(span, drag.to) < NEAR) : undefined;
}

/** What a drag would mark: a line for the tools that draw one, and otherwise a box. */
export function extentOf(tool: string, { from, to, free }: Drag, { width, height }: MapDrawing): Segment {
  const held = ([x, y]: Point): Point => [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)];
  const [x1, y1, x2, y2] = [...held(from), ...held(to)];
  const snapped = (stroke: Segment) => stroke.map(free || tool === "fit" ? rounded : Math.round) as Segment;
  const box: Segment = [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
  if (tool === "room" || tool === "fit") return snapped(box);
  const inside = (at: number, side: number) => Math.min(Math.floor(at), side - 1);
  const [x, y] = [inside(box[0], width), inside(box[1], height)];
  if (!drawsLines(tool)) return [x, y, inside(box[2], width) + 1, inside(box[3], height) + 1];
  const line = snapped([x1, y1, x2, y2]);
  if (lengthOf(line) > NEAR && lengthOf(box) > NEAR) return line;
  const [column, row] = [Math.round(x1), Math.round(y1)];
  return Math.abs(x1 - column) < Math.abs(y1 - row) ? [column, y, column, y + 1] : [x, row, x + 1, row];
}

export function drawnWith(tool: DrawingTool, drag: Drag, map: MapDrawing): MapDrawing {
  const extent = extentOf(tool, drag, map);
  const tapped = isTap(drag);
  switch (tool) {
    case "wall":
      return withWall(map, extent);
    case "door":
    case "window": {
      const there = openingNear(map, drag);
      if (there && (there.is === "window") === (tool === "window")) return map;
      return withOpening(map, { is: tool === "door" ? "closed" : "window", span: there?.span ?? extent });
    }
    case "room":
      return sidesOf(extent).reduce(withWall, map);
    case "rock":
    case "difficult": {
      // A door that fills its tile is never painted over, and rock is made difficult only by a tap on it.
      const doors = (map.doors ?? []).map(({ at, span }) => !span && at);
      const spared = new Set([...doors, ...(tool === "difficult" && !tapped ? (map.solid ?? []) : [])].map(String));
      const tiles = tilesIn(extent).filter((tile) => !spared.has(String(tile)));
      const painted = new Set(tiles.map(String));
      const rest = (all: Tile[] = []) => all.filter((tile) => !painted.has(String(tile)));
      const [solid, difficult] = [rest(map.solid), rest(map.difficult)];
      (tool === "rock" ? solid : difficult).push(...tiles);
      return { ...map, solid, difficult };
    }
    case "erase":
      return tapped ? erasedAt(map, drag.to) : erased(map, extent);
    case "fit":
      return fittedTo(map, extent);
    case "move":
      return map;
  }
}

/** Cycles the nearest door through closed, locked and open. Gives null if no door is near. */
export function withDoorTapped(map: MapDrawing, point: Point): MapDrawing | null {
  for (const { is, ...door } of openingsOf(map)) {
    const isDoor = is === "open" || is === "closed" || is === "locked";
    if (isDoor && distance(spanOf(door), point) < NEAR) return withOpening(map, { ...door, is: NEXT_STATE[is] });
  }
  return null;
}

/** Rubs out the nearest opening or piece of wall, or with none near, clears the tile. */
function erasedAt(map: MapDrawing, point: Point): MapDrawing {
  const near = [...openingsOf(map).map(spanOf), ...(map.walls ?? [])].filter((one) => distance(one, point) < NEAR);
  const [nearest] = near.sort((one, other) => distance(one, point) - distance(other, point));
  if (nearest && map.walls?.includes(nearest)) return withWallErased(map, nearest, point);
  const gone = nearest ? middleOf(nearest) : point.map((at) => Math.floor(at) + 0.5);
  return { ...filterFeatures(map, (stroke) => String(middleOf(stroke)) !== String(gone)), walls: map.walls };
}

function sidesOf([left, top, right, bottom]: Segment): Segment[] {
  const sides: Segment[] = [
    [left, top, right, top],
    [right, top, right, bottom],
    [left, bottom, right, bottom],
    [left, top, left, bottom],
  ];
  return sides.filter((side) => lengthOf(side) > 0);
}
