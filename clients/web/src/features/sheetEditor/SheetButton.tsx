import { useState } from "preact/hooks";
import { fetchEditableSheet } from "../../api/characters";
import { useTable } from "../../state/context";
import { NOT_LOADED } from "../../ui/Bundle";
import { SendButton } from "../../ui/SendButton";
import type { EditableSheet } from "../../wire/types";
import { UnsentEdits } from "./unsentEdits";

const loadDialog = () => import("./SheetDialog").catch(() => Promise.reject(new Error(NOT_LOADED)));

/**
 * `SheetButton` opens a whole sheet for editing: its player proposes one, and the GM accepts it or writes one. In the
 * pane, it is the GM's outside a fight, and its player's while exploring. During a fight it is for whoever has a sheet
 * waiting or half typed.
 */
export function SheetButton({ who, inPane }: { who: string; inPane?: boolean }) {
  const table = useTable();
  const [opened, setOpened] = useState<[EditableSheet, typeof import("./SheetDialog")] | null>(null);
  const [editable, code] = opened ?? [];
  const open = () =>
    Promise.all([fetchEditableSheet(table, who), loadDialog()]).then(setOpened, (error: Error) => {
      table.notice.value = error.message;
    });
  const { view, seat, isGm } = table;
  const awaited = view.proposals?.includes(who);
  const begun = awaited || (!isGm && view.vitals[who]?.returned_sheet) || new UnsentEdits(table, who).unsent;
  const inFight = begun && (isGm || seat.combatants.includes(who));
  const outOfFight = isGm || (view.phase === "exploring" && seat.combatants.includes(who));
  if (inPane && !editable && !(view.phase === "fighting" ? inFight : outOfFight)) return null;
  const name = table.nameOf(who);
  const gms = awaited ? `Review ${name}’s new sheet` : `Edit or level up ${name}`;
  const players = begun ? `Change ${name}’s new sheet` : `Fill in ${name}’s sheet`;
  return (
    <>
      <SendButton class={awaited && isGm ? "primary" : ""} send={open}>
        {isGm ? gms : players}
      </SendButton>
      {editable && code && <code.SheetDialog who={who} editable={editable} closed={() => setOpened(null)} />}
    </>
  );
}
