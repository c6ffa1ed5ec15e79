import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { fetchEditableSheet, reviewSheet } from "../../api/preparing";
import { SheetForm } from "../../forms/SheetForm";
import type { JsonObject } from "../../lib/json";
import { useTable } from "../../state/context";
import { askInDialog } from "../../ui/askInDialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { SendButton } from "../../ui/SendButton";
import type { EditableSheet, SheetReview } from "../../wire/types";
import { SheetDifferences } from "./SheetDifferences";
import { UnsentEdits } from "./unsentEdits";

const TYPING_PAUSE = 150;

/**
 * `SheetButton` opens a whole sheet for editing: its player proposes one, and the GM accepts it or writes one. In the
 * pane, it is the GM's outside a fight. During one it is for whoever has a sheet waiting or half typed.
 */
export function SheetButton({ who, inPane }: { who: string; inPane?: boolean }) {
  const table = useTable();
  const [editable, setEditable] = useState<EditableSheet | null>(null);
  const open = () =>
    fetchEditableSheet(table.secret, table.id, who).then(setEditable, (error: Error) => {
      table.notice.value = error.message;
    });
  const { view, seat, isGm } = table;
  const awaited = view.proposals?.includes(who);
  const begun = awaited || (!isGm && view.vitals[who]?.returned_sheet) || new UnsentEdits(table, who).unsent;
  const inFight = begun && (isGm || seat.combatants.includes(who));
  if (inPane && !editable && !(view.phase === "fighting" ? inFight : isGm)) return null;
  const name = table.nameOf(who);
  const gms = awaited ? `Review ${name}’s new sheet` : `Edit or level up ${name}`;
  const players = begun ? `Change ${name}’s new sheet` : `Fill in ${name}’s sheet`;
  return (
    <>
      <SendButton class={awaited && isGm ? "primary" : ""} send={open}>
        {isGm ? gms : players}
      </SendButton>
      {editable && <SheetDialog who={who} editable={editable} closed={() => setEditable(null)} />}
    </>
  );
}

function SheetDialog({ who, editable, closed }: { who: string; editable: EditableSheet; closed(): void }) {
  const table = useTable();
  const { isGm, view } = table;
  const dialog = useRef<HTMLDialogElement>(null);
  const edits = useMemo(() => new UnsentEdits(table, who), [table, who]);
  const proposal = editable.proposed ?? (isGm ? null : editable.returned) ?? null;
  const start = proposal ?? editable.sheet;
  // What it opened with. The differences are of that, so that the form does not move while it is typed in.
  const [first] = useState(() => {
    edits.recover(editable.sheet, proposal);
    return { sheet: edits.over(start), resumed: !!edits.unsent };
  });
  const [sheet, setSheet] = useState(first.sheet);
  const [reason, setReason] = useState("");
  const [refusal, setRefusal] = useState<string | null>(null);
  const review = useSheetReview(who, sheet);
  const answering = isGm && editable.proposed !== null;
  const fighting = view.phase === "fighting";

  useEffect(() => {
    dialog.current?.showModal();
    return () => {
      if (fighting || table.view.phase !== "fighting" || !edits.unsent) return;
      table.notice.value = "The fight has begun. What you typed is kept, under Sheet, to send when it is over.";
    };
  }, []);

  function type(changed: JsonObject) {
    setSheet(changed);
    edits.note(start, changed);
  }

  async function send(by: string, step: JsonObject) {
    if (!(await table.act({ by, step, ...(reason.trim() && { reason: reason.trim() }) })))
      return setRefusal(table.notice.value);
    if (step.do === "propose_sheet") edits.noteSent(editable.sheet, proposal, sheet);
    else edits.forget();
    dialog.current?.close();
  }

  // The GM sends the very sheet that they read, which a later proposal cannot change under their hand.
  const submit = () =>
    isGm
      ? send("gm", { do: "new_sheet", target: who, sheet, whole_gear: true })
      : send(who, { do: "propose_sheet", sheet, whole_gear: true });

  async function discard() {
    if (!(await askInDialog([`Discard your changes to ${table.nameOf(who)}’s sheet?`], { discard: "Discard them" })))
      return;
    if (proposal && !isGm) return send(who, { do: "withdraw_sheet" });
    edits.forget();
    dialog.current?.close();
  }

  return (
    <dialog
      class="folio"
      ref={dialog}
      aria-label={`${table.nameOf(who)}’s sheet`}
      onClose={closed}
      onKeyDown={(event) => event.stopPropagation()}
    >
      <div class="leaf">
        <h2>{table.nameOf(who)}’s sheet</h2>
        {!isGm && editable.returned && <p class="warning">{view.vitals[who]?.returned_sheet}</p>}
        {first.resumed && (
          <p class="warning">This has what you typed earlier, which has not been {isGm ? "saved" : "sent"}.</p>
        )}
        {fighting && <p class="warning">A sheet changes only outside a fight. What you type is kept until then.</p>}
        {(proposal || first.resumed) && (
          <SheetDifferences catalog={editable.catalog} was={editable.sheet} now={first.sheet} />
        )}
        {(first.resumed || (proposal && !isGm)) && (
          <div class="chips">
            <SendButton send={discard}>Discard my changes</SendButton>
          </div>
        )}
        <SheetForm catalog={editable.catalog} sheet={sheet} review={review} set={type} />
      </div>
      <div class="chips">
        <ErrorMessage text={refusal} />
        {answering && (
          <input
            type="text"
            aria-label="Reason"
            placeholder="A reason, for the player"
            maxLength={500}
            value={reason}
            onInput={(event) => setReason(event.currentTarget.value)}
          />
        )}
        <button type="button" onClick={() => dialog.current?.close()}>
          Close
        </button>
        {answering && <SendButton send={() => send("gm", { do: "decline_sheet", target: who })}>Decline</SendButton>}
        <SendButton class="primary" disabled={fighting} send={submit}>
          {answering ? "Accept" : isGm ? "Save" : "Send to the GM"}
        </SendButton>
      </div>
    </dialog>
  );
}

/** What follows from the sheet, asked for whenever the typing pauses. */
function useSheetReview(who: string, sheet: JsonObject): SheetReview | undefined {
  const table = useTable();
  const [review, setReview] = useState<SheetReview>();
  useEffect(() => {
    let current = true;
    const pause = setTimeout(async () => {
      const failed = (error: Error): SheetReview => ({ figures: [], fault: error.message });
      const found = await reviewSheet(table.secret, table.id, who, sheet).catch(failed);
      if (current) setReview(found);
    }, TYPING_PAUSE);
    return () => {
      current = false;
      clearTimeout(pause);
    };
  }, [sheet]);
  return review;
}
