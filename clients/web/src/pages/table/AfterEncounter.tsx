import { useEffect, useState } from "preact/hooks";
import { beginEncounter, listNextExamples } from "../../api/tables";
import { ReplayLink } from "../../features/contests/ReplayLink";
import { EncounterPicker } from "../../features/encounters/EncounterPicker";
import { PreparedEncounters } from "../../features/encounters/PreparedEncounters";
import { useTable } from "../../state/context";
import type { Example } from "../../wire/types";
import { DownloadLog } from "./DownloadLog";

/**
 * `AfterEncounter` offers what is left to do once the encounter is over: the replay, the log and the next encounter.
 */
export function AfterEncounter() {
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
    listNextExamples(table.secret, table.id).then(setExamples, () => setExamples([]));
  }, []);

  if (table.view.contests.some(({ verdict }) => verdict === null)) {
    return <p class="warning">A contest is waiting. Rule on it before you begin the next encounter or open the log.</p>;
  }
  return (
    <>
      <h3>Next encounter</h3>
      <p class="faint">Once it begins, nothing in this one can be undone, contested or opened to the players.</p>
      <PreparedEncounters at={{ table: table.id, rules: table.view.rules }} />
      <EncounterPicker examples={examples} begin={(source) => beginEncounter(table.secret, table.id, source)} />
    </>
  );
}
