import { useEffect, useState } from "preact/hooks";
import { ReplayLink } from "../audit/contests/Inquiry";
import { EncounterPicker } from "../lobby/EncounterPicker";
import { Prepared } from "../prepare/Prepared";
import { useTable } from "../table/context";
import { download } from "../widgets/download";
import { SendButton } from "../widgets/SendButton";
import { beginEncounter, fetchLog, listSequels } from "../wire/api";
import type { Example } from "../wire/types";

/** What a seat can do once the encounter is over. */
export function Aftermath() {
  const table = useTable();
  const { disclosed } = table.view;
  return (
    <>
      {disclosed && (
        <p role="status">The GM has opened the log. Anybody here can replay the fight as anybody, secrets and all.</p>
      )}
      {table.isGm && <NextEncounter />}
      {(disclosed || table.isGm) && (
        <div class="options">
          {disclosed && <ReplayLink label="Replay the fight" />}
          <DownloadLog />
        </div>
      )}
    </>
  );
}

function NextEncounter() {
  const table = useTable();
  const [examples, setExamples] = useState<Example[]>([]);

  useEffect(() => {
    listSequels(table.secret, table.id).then(setExamples, () => setExamples([]));
  }, []);

  if (table.view.contests.some(({ verdict }) => verdict === null)) {
    return <p class="warning">A contest is waiting. Rule on it before you begin the next encounter or open the log.</p>;
  }
  return (
    <>
      <h3>Next encounter</h3>
      <p class="faint">Once it begins, nothing in this one can be undone, contested or opened to the players.</p>
      <Prepared at={{ table: table.id, rules: table.view.rules }} />
      <EncounterPicker examples={examples} begin={(source) => beginEncounter(table.secret, table.id, source)} />
    </>
  );
}

export function DownloadLog() {
  const table = useTable();

  async function save() {
    try {
      download(await fetchLog(table.secret, table.id), `${table.view.title}.jsonl`);
    } catch (error) {
      table.notice.value = (error as Error).message;
    }
  }

  return <SendButton send={save}>Download the log</SendButton>;
}
