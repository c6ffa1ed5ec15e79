import { useTable } from "../../table/context";
import { SheetButton } from "./SheetDialog";

/** Outside a fight: a player's own sheets, or those that await the GM. */
export function SheetsToFill() {
  const { view, seat, isGm } = useTable();
  const mine = isGm ? (view.proposals ?? []) : seat.combatants.filter((who) => who in view.sheets);
  if (view.phase === "fighting" || mine.length === 0) return null;
  return (
    <div class="chips">
      {mine.map((who) => (
        <SheetButton key={who} who={who} />
      ))}
      {!isGm && mine.some((who) => view.proposals?.includes(who)) && <span class="faint">Sent to the GM.</span>}
    </div>
  );
}
