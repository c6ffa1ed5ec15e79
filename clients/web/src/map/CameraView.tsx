import type { ComponentChildren } from "preact";
import type { Camera } from "./camera";

/** In pixels a tile: from the first, small print on the map can be read, and below the second no texture shows. */
const CLOSE_UP = 46;
const FAR_OFF = 14;

/**
 * `CameraView` applies the camera's pan and zoom to its children. Only it reads the camera, so panning redraws none of
 * them. The pan has a layer to itself, which the browser slides by whole pixels and need not paint again. The zoom is
 * inside that layer, so that the map is painted anew, and sharp, at each size.
 */
export function CameraView({ camera, children }: { camera: Camera; children: ComponentChildren }) {
  const { x, y, k: pixels } = camera.transform.value;
  const [left, top] = [x, y].map((length) => Math.round(length * devicePixelRatio) / devicePixelRatio);
  return (
    <g class="panned" style={{ transform: `translate(${left}px, ${top}px)` }}>
      <g
        class={pixels >= CLOSE_UP ? "close-up" : pixels < FAR_OFF ? "far-off" : undefined}
        transform={`scale(${pixels})`}
      >
        {children}
      </g>
    </g>
  );
}
