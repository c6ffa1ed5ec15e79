import { fetchLog } from "../../api/tables";
import { download } from "../../lib/download";
import { useTable } from "../../state/context";
import { SendButton } from "../../ui/SendButton";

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
