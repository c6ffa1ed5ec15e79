import { bearingName, bearingsOf } from "../../model/cards";
import { useControls } from "../../state/context";

/** `DockNotes` reminds whoever acts of their conditions, and the GM of the notes on a foe's sheet. */
export function DockNotes({ by }: { by: string }) {
  const controls = useControls();
  const { view, isGm } = controls.table;
  const notes = isGm ? view.sheets[by]?.notes : undefined;
  const afflictions = bearingsOf(view, by).filter(({ lasts }) => lasts !== "a trait" && lasts !== "from gear");

  function showSheet() {
    controls.selected.value = by;
    controls.pane.value = "sheet";
  }

  return (
    <>
      {typeof notes === "string" && notes && (
        <p class="gm-notes" role="note" tabindex={0}>
          <b>Notes:</b> {notes}
        </p>
      )}
      {afflictions.length > 0 && (
        <button type="button" class="afflictions" title="Read these on the sheet" onClick={showSheet}>
          {afflictions.map((bearing) => (
            <span key={bearing.condition}>{bearingName(view, bearing)}</span>
          ))}
        </button>
      )}
    </>
  );
}
