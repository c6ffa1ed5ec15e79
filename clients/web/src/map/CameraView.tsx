import type { ComponentChildren } from "preact";
import type { Camera } from "./camera";

/**
 * `CameraView` applies the camera's pan and zoom to its children. Only it reads the camera, so panning redraws none of
 * them.
 */
export function CameraView({ camera, children }: { camera: Camera; children: ComponentChildren }) {
  return <g transform={camera.transform.value.toString()}>{children}</g>;
}
