import { useState } from "preact/hooks";
import { counted } from "../../lib/text";
import { useTable } from "../../state/context";
import { Icon } from "../../ui/Icon";
import { Modal } from "../../ui/Modal";
import { DownloadReceipts } from "./DownloadReceipts";

/** `VerifiedBadge` shows how many rolls this browser has checked. A tap opens the details and the receipts. */
export function VerifiedBadge() {
  const { id, verifier } = useTable();
  const [open, setOpen] = useState(false);
  const [checked, faults, rekeyings] = [verifier.checked.value, verifier.faults.value, verifier.rekeyings.value];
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
          {!verifier.durable.value && <p class="warning">This browser stores no receipts: a reload loses them.</p>}
          <DownloadReceipts table={id} receipts={async () => verifier.all} />
        </Modal>
      )}
    </>
  );
}
