import { useState } from "preact/hooks";
import { useTable } from "../../table/context";
import { Icon } from "../../widgets/Icon";
import { counted } from "../../widgets/words";
import type { Line } from "../../wire/types";
import { Modal } from "../Modal";
import { DownloadReceipts } from "./DownloadReceipts";
import { isOpen } from "./dice";

/** How many rolls this browser has checked. It opens into the receipts. */
export function Seal() {
  const { id, witness } = useTable();
  const [open, setOpen] = useState(false);
  const [checked, faults, rekeyings] = [witness.checked.value, witness.faults.value, witness.rekeyings.value];
  const finding = `${counted(checked, "rolls")} checked${faults.length ? `, ${faults.length} failed` : ""}`;
  return (
    <>
      <button
        type="button"
        class={faults.length ? "seal failed" : "seal"}
        aria-label={finding}
        title={finding}
        onClick={() => setOpen(true)}
      >
        <Icon name={faults.length ? "failed" : "verified"} />
        {checked}
      </button>
      {open && (
        <Modal title={finding} close={() => setOpen(false)}>
          {faults.map(({ n, fault }) => (
            <p key={n} class="problem">
              Entry {n}: {fault}
            </p>
          ))}
          <p>
            The server commits to a key before anybody acts, and shows it with the roll. This browser works out each
            open roll again from that key as it arrives. It cannot check secret rolls, real dice, or what it missed.
          </p>
          {rekeyings.length > 0 && (
            <p class="warning">The server replaced its key without showing it, at entry {rekeyings.join(", ")}.</p>
          )}
          {!witness.durable.value && <p class="warning">This browser stores no receipts: a reload loses them.</p>}
          <DownloadReceipts table={id} stubs={async () => witness.kept} />
        </Modal>
      )}
    </>
  );
}

/** Stays across the page until it is dismissed, and comes back with the next fault. */
export function Alarm() {
  const faults = useTable().witness.faults.value;
  const [dismissed, setDismissed] = useState(0);
  const latest = faults.at(-1);
  if (!latest || faults.length === dismissed) return null;
  return (
    <div class="banner alarm" role="alert">
      <Icon name="failed" />
      <p>
        <b>Entry {latest.n} fails its check.</b> {latest.fault}
      </p>
      <button type="button" onClick={() => setDismissed(faults.length)}>
        Dismiss
      </button>
    </div>
  );
}

/** Beside a roll in the story. */
export function RollMark({ line: { entry, roll } }: { line: Line }) {
  const finding = useTable().witness.findingOn(entry);
  if (!finding || !roll || !isOpen(roll)) return null;
  return (
    <small class={finding === "holds" ? "roll-mark" : "roll-mark failed"} title="Checked by this browser">
      <Icon name={finding === "holds" ? "verified" : "failed"} />
      {finding === "holds" ? <span class="unseen">checked</span> : "fails its check"}
    </small>
  );
}
