import { useMemo } from "preact/hooks";
import type { Camera } from "./camera";

/** In pixels: the room that a number takes, and how far its middle is from the edge. */
const ROOM = 20;
const INSET = 8;
/** Each ruler is cut off here, so that the two never overlap. */
const CORNER = 14;

/**
 * `Rulers` draws the numbers by which the story names a tile as [across, down]. They keep to the edges of what is in
 * view.
 */
export function Rulers({ camera, width, height }: { camera: Camera; width: number; height: number }) {
  const { x, y, k: pixels } = camera.transform.value;
  const [across, down] = useMemo(() => {
    const every = [1, 2, 5].find((step) => step * pixels >= ROOM) ?? 10;
    const numbers = (count: number, axis: "x" | "y") =>
      Array.from({ length: Math.ceil(count / every) }, (_, place) => place * every).map((tile) => (
        <text key={tile} {...{ [axis]: (tile + 0.5) * pixels }}>
          {tile}
        </text>
      ));
    return [numbers(width, "x"), numbers(height, "y")];
  }, [width, height, pixels]);
  return (
    <g class="rulers">
      <svg class="across" x={CORNER} aria-hidden="true">
        <g transform={`translate(${x - CORNER} ${Math.max(INSET, y - INSET)})`}>{across}</g>
      </svg>
      <svg class="down" y={CORNER} aria-hidden="true">
        <g transform={`translate(${Math.max(INSET, x - INSET)} ${y - CORNER})`}>{down}</g>
      </svg>
    </g>
  );
}
