import type { Camera } from "../../map/camera";
import { MapStage } from "../../map/stage/stages";
import { useShowing } from "../../state/controls/useShowing";

/** `LiveStage` shows the live table's blows and interrupts over the map. */
export function LiveStage({ camera }: { camera: Camera }) {
  return <MapStage {...useShowing()} camera={camera} />;
}
