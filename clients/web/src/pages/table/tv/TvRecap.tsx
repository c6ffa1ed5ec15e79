import { RecapCard } from "../../../features/recap/RecapCard";
import { useTable } from "../../../state/context";
import { useRecap } from "../useRecap";

const MOST_CHARACTERS = 8;

/** `TvRecap` lies over the map when a fight is over. A TV needs no touch, so it goes by itself once play goes on. */
export function TvRecap() {
  const state = useRecap(true);
  const { waiting } = useTable().view;
  if (!state?.recap || !state.open || !state.fresh || waiting) return null;
  return (
    <div class="tv-recap">
      <RecapCard recap={state.recap} most={MOST_CHARACTERS} putAway={() => state.setOpen(false)} />
    </div>
  );
}
