/** What the dialogs need of the live table's seat. */
import { useMemo, useState } from "preact/hooks";
import { useTable } from "../../table/context";
import { isTv } from "../../table/screen";
import type { Table } from "../../table/table";
import { ServedArchive } from "../archive";

/** A TV, or the GM looking through another seat, must not be handed what the secret behind it may know. */
export function useOwnSeat(): boolean {
  return useTable().viewing === null && !isTv;
}

export function useArchive(): ServedArchive {
  const { id, secret } = useTable();
  return useMemo(() => new ServedArchive(id, secret), [id, secret]);
}

/** Sends a command from a dialog. Its refusal is shown there, since the table's notice would be behind it. */
export function useDeed(done: () => void) {
  const table = useTable();
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState<string | null>(null);

  async function send(deed: Parameters<Table["act"]>[0]) {
    if (busy) return;
    setBusy(true);
    if (await table.act(deed)) return done();
    setRefusal(table.notice.value);
    table.notice.value = null;
    setBusy(false);
  }

  return { send, busy, refusal };
}
