import { bearingName, bearingsOf, conditionCard } from "../../model/cards";
import { useControls, useTable } from "../../state/context";
import { GameIcon } from "../../ui/GameIcon";

/** `GmNotes` shows the GM the notes on the sheet of whoever is to act. Nobody else is sent them. */
export function GmNotes({ by }: { by: string }) {
  const notes = useTable().view.sheets[by]?.notes;
  if (typeof notes !== "string" || !notes) return null;
  return (
    <p class="gm-notes" role="note" tabindex={0}>
      <b>Notes:</b> {notes}
    </p>
  );
}

/** `Afflictions` names the conditions of whoever is to act, less the permanent ones. A tap opens their cards. */
export function Afflictions({ by }: { by: string }) {
  const controls = useControls();
  const { view } = controls.table;
  const passing = bearingsOf(view, by).filter(({ innate }) => !innate);
  if (passing.length === 0) return null;

  function showSheet() {
    controls.selected.value = by;
    controls.pane.value = "sheet";
  }

  return (
    <button type="button" class="afflictions" title="Read these on the sheet" onClick={showSheet}>
      {passing.map((bearing) => (
        <span key={bearing.condition}>
          <GameIcon name={conditionCard(view, bearing.condition)?.icon} /> {bearingName(view, bearing)}
        </span>
      ))}
    </button>
  );
}
