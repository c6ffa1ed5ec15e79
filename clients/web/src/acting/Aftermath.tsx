import { useEffect, useState } from "preact/hooks";
import { EncounterPicker } from "../lobby/EncounterPicker";
import { hostKey } from "../secrets";
import { useTable } from "../table/context";
import { beginEncounter, fetchLog, listExamples } from "../wire/api";
import type { Example } from "../wire/types";

export function Aftermath() {
  const table = useTable();
  const [examples, setExamples] = useState<Example[]>([]);

  // Only the host key lists the examples. A GM without it can still bring a file.
  useEffect(() => {
    const key = hostKey();
    if (key) listExamples(key).then(setExamples, () => setExamples([]));
  }, []);

  return (
    <>
      <h3>Next encounter</h3>
      <EncounterPicker
        examples={examples.filter(({ rules }) => rules === table.view.rules)}
        begin={(source) => beginEncounter(table.secret, table.id, source)}
      />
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
