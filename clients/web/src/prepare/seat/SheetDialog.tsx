import { useEffect, useRef, useState } from "preact/hooks";
import { useTable } from "../../table/context";
import type { Appraisal, Folio } from "../../wire/types";
import { appraise, fetchFolio } from "../api";
import type { Raw } from "../draft";
import { SheetForm } from "../forms/SheetForm";

const TYPING_PAUSE = 150;

/** A whole sheet at the table: its player proposes it, and the GM accepts it or writes one. */
export function SheetButton({ who }: { who: string }) {
  const table = useTable();
  const [folio, setFolio] = useState<Folio | null>(null);
  const open = () =>
    fetchFolio(table.secret, table.id, who).then(setFolio, (error: Error) => {
      table.notice.value = error.message;
    });
  const awaited = table.view.proposals?.includes(who);
  const name = table.nameOf(who);
  const labels = table.isGm
    ? [`Edit or level up ${name}`, `Review ${name}’s new sheet`]
    : [`Fill in ${name}’s sheet`, `Change ${name}’s new sheet`];
  return (
    <>
      <button type="button" class={awaited && table.isGm ? "primary" : ""} onClick={open}>
        {labels[awaited ? 1 : 0]}
      </button>
      {folio && <SheetDialog who={who} folio={folio} closed={() => setFolio(null)} />}
    </>
  );
}

function SheetDialog({ who, folio, closed }: { who: string; folio: Folio; closed(): void }) {
  const table = useTable();
  const dialog = useRef<HTMLDialogElement>(null);
  const [sheet, setSheet] = useState<Raw>(folio.proposed ?? folio.sheet);
  const [appraisal, setAppraisal] = useState<Appraisal>();
  const answering = table.isGm && folio.proposed !== null;
  const changed = (folio.catalog.forms.sheets ?? []).filter(
    ({ name }) => JSON.stringify(folio.proposed?.[name]) !== JSON.stringify(folio.sheet[name]),
  );

  useEffect(() => dialog.current?.showModal(), []);
  useEffect(() => {
    let current = true;
    const pause = setTimeout(async () => {
      const found = await appraise(table.secret, table.id, who, sheet).catch((error: Error) => failed(error.message));
      if (current) setAppraisal(found);
    }, TYPING_PAUSE);
    return () => {
      current = false;
      clearTimeout(pause);
    };
  }, [sheet]);

  async function send(by: string, step: Raw) {
    if (await table.act({ by, step })) dialog.current?.close();
    else setAppraisal(failed(table.notice.value));
  }

  // The GM sends the very sheet that they read, which a later proposal cannot change under their hand.
  const submit = () =>
    table.isGm ? send("gm", { do: "new_sheet", target: who, sheet }) : send(who, { do: "propose_sheet", sheet });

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
        {answering && <p class="warning">Changed: {changed.map(({ label }) => label).join(", ") || "nothing"}.</p>}
        <SheetForm catalog={folio.catalog} sheet={sheet} appraisal={appraisal} set={setSheet} />
      </div>
      <div class="chips">
        <button type="button" onClick={() => dialog.current?.close()}>
          Cancel
        </button>
        {answering && (
          <button type="button" onClick={() => send("gm", { do: "decline_sheet", target: who })}>
            Decline
          </button>
        )}
        <button type="button" class="primary" onClick={submit}>
          {answering ? "Accept" : table.isGm ? "Save" : "Send to the GM"}
        </button>
      </div>
    </dialog>
  );
}

const failed = (fault: string | null): Appraisal => ({ figures: [], fault });
