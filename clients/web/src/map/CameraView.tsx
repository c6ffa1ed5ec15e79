import type { ComponentChildren } from "preact";
import type { Camera } from "./camera";

/** The pixels to a tile from which small print on the map can be read. */
const CLOSE_UP = 46;

/**
 * `CameraView` applies the camera's pan and zoom to its children. Only it reads the camera, so panning redraws none of
 * them.
 */
export function CameraView({ camera, children }: { camera: Camera; children: ComponentChildren }) {
  const transform = camera.transform.value;
  return (
    <g class={transform.k >= CLOSE_UP ? "close-up" : undefined} transform={transform.toString()}>
      {children}
    </g>
  );
}
