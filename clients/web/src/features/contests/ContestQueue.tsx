import { useState } from "preact/hooks";
import { useRequest } from "../../lib/useRequest";
import { useTable } from "../../state/context";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { Icon } from "../../ui/Icon";
import { Modal } from "../../ui/Modal";
import type { Contest } from "../../wire/types";
import { ContestedEntry } from "./ContestedEntry";
import { ContestNote } from "./ContestNote";
import { useIsOwnSeat, useServerHistory } from "./hooks";
import { VerdictForm } from "./VerdictForm";

/** `ContestQueue` shows the GM a banner for each contest that awaits a verdict, oldest first. */
export function ContestQueue() {
  const table = useTable();
  const [openId, setHearing] = useState<number | null>(null);
  const waiting = useIsOwnSeat() && table.isGm ? table.view.contests.filter(({ verdict }) => verdict === null) : [];
  const open = waiting.find(({ id }) => id === openId);
  if (waiting.length === 0) return null;
  return (
    <div class="docket">
      {waiting.map(({ id, by, entry, note }) => (
        <div key={id} class="banner" role="alert">
          <Icon name="flag" />
          <p>
            <b>
              {by} contests entry {entry}:
            </b>{" "}
            {note}
          </p>
          <button type="button" onClick={() => setHearing(id)}>
            Rule on it
          </button>
        </div>
      ))}
      {open && <ContestDialog contest={open} close={() => setHearing(null)} />}
    </div>
  );
}

function ContestDialog({ contest, close }: { contest: Contest; close(): void }) {
  const source = useServerHistory();
  const { entry } = contest;
  const { response: alternatives, problem } = useRequest(String(entry), () => source.alternatives(entry));
  return (
    <Modal title={`Contest of entry ${entry}`} wide close={close}>
      <ContestNote contest={contest} />
      <ErrorMessage text={problem} />
      <div class="hearing">
        <ContestedEntry contest={contest} />
        {alternatives && <VerdictForm contest={contest} alternatives={alternatives} done={close} />}
      </div>
    </Modal>
  );
}
