import { useMemo } from "preact/hooks";
import { SightFog } from "../../map/SightFog";
import { useTable } from "../../state/context";

/** Dims what this seat's side does not see. The GM is shown, more faintly, what the party does not. */
export function Fog() {
  const { view, seat, isGm, unlogged } = useTable();
  const latest = unlogged.seen.value;
  // `SightFog` draws again for each new list, and the GM can reveal ground without changing what is in sight.
  const seen = useMemo(() => latest && [...latest], [latest, view.explored]);
  return seen && <SightFog view={view} seen={seen} thin={isGm || seat.sees_all} />;
}
