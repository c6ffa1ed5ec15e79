import { useControls } from "../../state/context";
import { SheetButton } from "./SheetButton";

/** Before or after play: the sheet of the character whom a player has picked, or those that await the GM. */
export function SheetsToFill() {
  const { table, subject } = useControls();
  const { view, seat, isGm } = table;
  const own = seat.combatants.filter((who) => who in view.sheets);
  const picked = own.filter((who) => who === subject.value);
  const mine = isGm ? (view.proposals ?? []) : picked.length > 0 ? picked : own.slice(0, 1);
  if (view.phase === "fighting" || (view.phase === "exploring" && !isGm) || mine.length === 0) return null;
  return (
    <div class="chips">
      {mine.map((who) => (
        <SheetButton key={who} who={who} />
      ))}
      {!isGm && mine.some((who) => view.proposals?.includes(who)) && <span class="faint">Sent to the GM.</span>}
      {!isGm && (
        <span class="warning" role="status">
          {mine.map((who) => view.vitals[who]?.returned_sheet).join(" ")}
        </span>
      )}
    </div>
  );
}
