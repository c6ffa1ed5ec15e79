/** Finds room for the stage's labels: beside whom they tell of, on the screen, and over as little as can be. */

/** In pixels from the stage's corner. */
export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Obstacle extends Box {
  /** How bad it is to cover a pixel of it. */
  weight: number;
}

type Size = Pick<Box, "width" | "height">;

/** The sides to try, best first. */
// biome-ignore format: a row for each kind of side
const SIDES = [
  [0, -1], [0, 1], [1, 0], [-1, 0],
  [0.45, -1], [-0.45, -1], [0.45, 1], [-0.45, 1],
  [1, -0.45], [-1, -0.45], [1, 0.45], [-1, 0.45],
  [1, -1], [-1, -1], [1, 1], [-1, 1],
] as const;

/** How far from its anchor a label may stand when the places beside it are taken, in its own heights. */
const GAPS = [0, 0.5, 1.1];

export const middleOf = ({ x, y, width, height }: Box): [number, number] => [x + width / 2, y + height / 2];

export function overlap(one: Box, other: Box): number {
  const across = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  const down = Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y);
  return Math.max(0, across) * Math.max(0, down);
}

export function padded({ x, y, width, height }: Box, by: number): Box {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

export function around(boxes: Box[]): Box | undefined {
  if (boxes.length === 0) return undefined;
  const [x, y] = [Math.min(...boxes.map((box) => box.x)), Math.min(...boxes.map((box) => box.y))];
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

/** Moves a box the least that brings it into the room. */
export function within(box: Box, room: Size): Box {
  const x = Math.max(2, Math.min(box.x, room.width - box.width - 2));
  return { ...box, x, y: Math.max(2, Math.min(box.y, room.height - box.height - 2)) };
}

/** The best place for a label beside its anchor. It keeps the `side` that it had, unless another is clearly better. */
export function placeBeside(anchor: Box, size: Size, room: Size, obstacles: Obstacle[], side?: number) {
  const [x, y] = middleOf(anchor);
  const area = size.width * size.height;
  const ways = GAPS.flatMap((gap) => SIDES.map(([across, down]) => ({ across, down, gap })));
  const places = ways.map(({ across, down, gap }, index) => {
    const left = x + across * ((anchor.width + size.width) / 2 + gap * size.height) - size.width / 2;
    const top = y + down * ((anchor.height + size.height) / 2 + gap * size.height) - size.height / 2;
    const box = within({ x: left, y: top, ...size }, room);
    const covered = obstacles.reduce((sum, obstacle) => sum + overlap(box, obstacle) * obstacle.weight, 0);
    return { box, side: index, cost: covered + area * (gap * 0.6 + (index === side ? -0.3 : index * 0.005)) };
  });
  return places.reduce((best, place) => (place.cost < best.cost ? place : best));
}
