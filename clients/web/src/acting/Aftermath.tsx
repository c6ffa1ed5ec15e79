import { useEffect, useState } from "preact/hooks";
import { EncounterPicker } from "../lobby/EncounterPicker";
import { Prepared } from "../prepare/Prepared";
import { useTable } from "../table/context";
import { download } from "../widgets/download";
import { beginEncounter, fetchLog, listSequels } from "../wire/api";
import type { Example } from "../wire/types";

export function Aftermath() {
  const table = useTable();
  const [examples, setExamples] = useState<Example[]>([]);

  useEffect(() => {
    listSequels(table.secret, table.id).then(setExamples, () => setExamples([]));
  }, []);

  return (
    <>
      <h3>Next encounter</h3>
      <Prepared at={{ table: table.id, rules: table.view.rules }} />
      <EncounterPicker examples={examples} begin={(source) => beginEncounter(table.secret, table.id, source)} />
      <DownloadLog />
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

  return (
    <button type="button" onClick={save}>
      Download the log
    </button>
  );
}
