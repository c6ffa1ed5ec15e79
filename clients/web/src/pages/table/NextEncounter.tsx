import { useEffect, useState } from "preact/hooks";
import { beginEncounter, listNextExamples } from "../../api/tables";
import { EncounterPicker } from "../../features/encounters/EncounterPicker";
import { PreparedEncounters } from "../../features/encounters/PreparedEncounters";
import { useTable } from "../../state/context";
import type { Example } from "../../wire/types";

/** `NextEncounter` lets the GM choose and begin the table's next encounter. */
export function NextEncounter() {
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
