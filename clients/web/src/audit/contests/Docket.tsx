import { useState } from "preact/hooks";
import { useTable } from "../../table/context";
import { Icon } from "../../widgets/Icon";
import { Problem } from "../../widgets/Problem";
import type { Contest } from "../../wire/types";
import { Modal } from "../Modal";
import { useAnswer } from "../useAnswer";
import { Evidence } from "./Evidence";
import { Plea } from "./Inquiry";
import { useArchive, useOwnSeat } from "./seat";
import { VerdictForm } from "./VerdictForm";

/** The contests that wait for the GM, oldest first. */
export function Docket() {
  const table = useTable();
  const [hearing, setHearing] = useState<number | null>(null);
  const waiting = useOwnSeat() && table.isGm ? table.view.contests.filter(({ verdict }) => verdict === null) : [];
  const heard = waiting.find(({ id }) => id === hearing);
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
      {heard && <Hearing contest={heard} close={() => setHearing(null)} />}
    </div>
  );
}

function Hearing({ contest, close }: { contest: Contest; close(): void }) {
  const archive = useArchive();
  const { entry } = contest;
  const { answer: alternatives, problem } = useAnswer(String(entry), () => archive.alternatives(entry));
  return (
    <Modal title={`Contest of entry ${entry}`} wide close={close}>
      <Plea contest={contest} />
      <Problem text={problem} />
      <div class="hearing">
        <Evidence contest={contest} />
        {alternatives && <VerdictForm contest={contest} alternatives={alternatives} done={close} />}
      </div>
    </Modal>
  );
}
