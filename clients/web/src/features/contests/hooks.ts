/** These hooks give the Why and contest dialogs what they need of the live table. */

import { useMemo, useState } from "preact/hooks";
import { ServerHistory } from "../../api/history";
import { isTv } from "../../lib/screen";
import { useTable } from "../../state/context";
import type { TableState } from "../../state/table/tableState";

/**
 * `useIsOwnSeat` is false on a TV, for a delayed seat, and while the GM looks through another seat. Those pages must not
 * ask for what their secret may know.
 */
export function useIsOwnSeat(): boolean {
  const { viewing, seat } = useTable();
  return viewing === null && !isTv && !seat.delay;
}

export function useServerHistory(): ServerHistory {
  const { id, secret } = useTable();
  return useMemo(() => new ServerHistory(id, secret), [id, secret]);
}

/** Sends a command from a dialog. Its refusal is shown there, since the table's notice would be behind it. */
export function useDialogCommand(done: () => void) {
  const table = useTable();
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);

  async function send(command: Parameters<TableState["act"]>[0]) {
    if (busy) return;
    setBusy(true);
    if (await table.act(command)) return done();
    setRefusal(table.notice.value);
    table.notice.value = null;
    setBusy(false);
  }

  return { send, busy, refusal };
}
