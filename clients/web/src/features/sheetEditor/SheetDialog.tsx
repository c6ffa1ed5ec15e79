import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { reviewCharacter } from "../../api/characters";
import { SheetForm } from "../../forms/SheetForm";
import type { JsonObject } from "../../lib/json";
import { useRequest } from "../../lib/useRequest";
import type { Reference } from "../../model/definitions";
import { useTable } from "../../state/context";
import { askInDialog } from "../../ui/askInDialog";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { SendButton } from "../../ui/SendButton";
import type { EditableSheet } from "../../wire/types";
import { CharacterFiles } from "./CharacterFiles";
import { catalogFor, draftOf, withOwn } from "./character";
import { DownloadCharacter } from "./DownloadCharacter";
import { OwnDefinitionForm, OwnDefinitions } from "./OwnDefinitions";
import { SheetDifferences } from "./SheetDifferences";
import { UnsentEdits } from "./unsentEdits";

const TYPING_PAUSE = 150;

/** `SheetDialog` edits a whole sheet. `SheetButton` loads it when it is first opened. */
export function SheetDialog({ who, editable, closed }: { who: string; editable: EditableSheet; closed(): void }) {
  const table = useTable();
  const { isGm, view } = table;
  const dialog = useRef<HTMLDialogElement>(null);
  const edits = useMemo(() => new UnsentEdits(table, who), [table, who]);
  const proposed = editable.proposed ?? (isGm ? null : editable.returned);
  const proposal = proposed ? withOwn(proposed, editable.definitions) : null;
  const start = proposal ?? editable.sheet;
  // What it opened with. The differences are of that, so that the form does not move while it is typed in.
  const [first] = useState(() => {
    edits.recover(editable.sheet, proposal);
    return { sheet: edits.over(start), resumed: !!edits.unsent };
  });
  const [sheet, setSheet] = useState(first.sheet);
  const latest = useRef(sheet);
  const [compared, setCompared] = useState(proposal || first.resumed ? first.sheet : null);
  const [opened, setOpened] = useState<Reference | null>(null);
  const [reason, setReason] = useState("");
  const [refusal, setRefusal] = useState<string | null>(null);
  const reviewed = () => reviewCharacter(table, who, draftOf(sheet));
  const { response: review, problem } = useRequest(opened ? "" : JSON.stringify(sheet), reviewed, TYPING_PAUSE);
  const { catalog } = editable;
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
    latest.current = changed;
    setRefusal(null);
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
  async function submit() {
    const { sheet: found, needed = {} } = await reviewed();
    if (found.fault) throw new Error(found.fault);
    const written = {
      sheet: draftOf(sheet).sheet,
      whole_gear: true,
      ...(Object.keys(needed).length > 0 && { definitions: needed }),
      ...(sheet.picture !== editable.sheet.picture && { picture: sheet.picture ?? "" }),
    };
    await (isGm
      ? send("gm", { do: "new_sheet", target: who, ...written })
      : send(who, { do: "propose_sheet", ...written }));
  }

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
      {opened && (
        <>
          <div class="leaf">
            <h2>{table.nameOf(who)}’s own</h2>
            <OwnDefinitionForm catalog={catalog} character={sheet} set={type} opened={opened} />
          </div>
          <div class="chips">
            <button type="button" class="primary" onClick={() => setOpened(null)}>
              Back to the sheet
            </button>
          </div>
        </>
      )}
      {!opened && (
        <>
          <div class="leaf">
            <h2>{table.nameOf(who)}’s sheet</h2>
            {!isGm && editable.returned && <p class="warning">{view.vitals[who]?.returned_sheet}</p>}
            {first.resumed && (
              <p class="warning">This has what you typed earlier, which has not been {isGm ? "saved" : "sent"}.</p>
            )}
            {fighting && <p class="warning">A sheet changes only outside a fight. What you type is kept until then.</p>}
            <CharacterFiles
              who={who}
              catalog={catalog}
              was={editable.sheet.picture}
              picture={sheet.picture}
              change={(changed) => type(changed(latest.current))}
              loaded={() => setCompared(latest.current)}
            />
            {compared && (
              <SheetDifferences catalog={catalogFor(catalog, compared)} was={editable.sheet} now={compared} />
            )}
            <OwnDefinitions catalog={catalog} character={sheet} review={review} set={type} open={setOpened} />
            {(first.resumed || (proposal && !isGm)) && (
              <div class="chips">
                <SendButton send={discard}>Discard my changes</SendButton>
              </div>
            )}
            <SheetForm
              catalog={catalogFor(catalog, sheet)}
              sheet={sheet}
              review={problem ? { figures: [], fault: problem } : review?.sheet}
              set={type}
            />
            <DownloadCharacter who={who} />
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
            {answering && (
              <SendButton send={() => send("gm", { do: "decline_sheet", target: who })}>Decline</SendButton>
            )}
            <SendButton
              class="primary"
              disabled={fighting}
              send={() => submit().catch((error: Error) => setRefusal(error.message))}
            >
              {answering ? "Accept" : isGm ? "Save" : "Send to the GM"}
            </SendButton>
          </div>
        </>
      )}
    </dialog>
  );
}
