import { useState } from "preact/hooks";
import { useTable } from "../../state/context";
import { Icon } from "../../ui/Icon";

/**
 * `FailedCheckBanner` warns of an entry that failed its check. It stays until it is dismissed, and comes back with the
 * next fault.
 */
export function FailedCheckBanner() {
  const faults = useTable().verifier.faults.value;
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
