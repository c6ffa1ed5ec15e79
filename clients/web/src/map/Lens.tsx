import type { ComponentChildren } from "preact";
import type { Camera } from "./camera";

/** Alone in reading the camera, so that panning redraws nothing inside it. */
export function Lens({ camera, children }: { camera: Camera; children: ComponentChildren }) {
  return <g transform={camera.transform.value.toString()}>{children}</g>;
}
