import { useEffect, useState } from "preact/hooks";
import { EncounterPicker } from "../lobby/EncounterPicker";
import { useTable } from "../table/context";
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
      <EncounterPicker examples={examples} begin={(source) => beginEncounter(table.secret, table.id, source)} />
      <DownloadLog />
    </>
  );
}

export function DownloadLog() {
  const table = useTable();

  async function download() {
    try {
      const href = URL.createObjectURL(await fetchLog(table.secret, table.id));
      Object.assign(document.createElement("a"), { href, download: `${table.view.title}.jsonl` }).click();
      URL.revokeObjectURL(href);
    } catch (error) {
      table.notice.value = (error as Error).message;
    }
  }

  return (
    <button type="button" onClick={download}>
      Download the log
    </button>
  );
}
