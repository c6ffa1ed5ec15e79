import { useEffect } from "preact/hooks";
import { isTv } from "../../lib/screen";
import { useControls } from "../context";

/** What the stage shows at a live table. It catches up and stands back while the user picks a target or a tile. */
export function useShowing() {
  const { table, mapField, pointing } = useControls();
  const { stage, view } = table;
  const aiming = !!mapField.value || pointing.value;
  useEffect(() => void (aiming && stage.skip()), [aiming]);
  return {
    view: stage.shown(view),
    scene: stage.scene.value,
    moving: stage.playing.value,
    caughtUp: stage.caughtUp.value,
    manner: isTv ? "roomy" : aiming ? "aiming" : "plain",
  } as const;
}
