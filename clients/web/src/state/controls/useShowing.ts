import { useEffect } from "preact/hooks";
import { useControls } from "../context";

/** What the stage shows at a live table. It catches up and stands back while the user picks a target or a tile. */
export function useShowing() {
  const { table, mapField, nextMove, pointing } = useControls();
  const aiming = !!mapField.value || pointing.value;
  useEffect(() => void (aiming && table.stage.skip()), [aiming]);
  return table.stage.showing(aiming || nextMove.shown.value ? "aiming" : "plain");
}
