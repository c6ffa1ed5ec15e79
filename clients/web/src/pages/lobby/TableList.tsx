import { formatDateTime, rulesName } from "../../lib/text";
import { SendButton } from "../../ui/SendButton";
import type { Listed } from "../../wire/types";

interface TableActions {
  reopen(id: string): Promise<unknown>;
  archive(id: string, archived: boolean): Promise<unknown>;
  remove(id: string): Promise<unknown>;
}

/** `TableList` lists the host's tables. Only an archived one can be deleted, so no single stray tap loses a table. */
export function TableList({ tables, ...actions }: { tables: Listed[] } & TableActions) {
  const rows = (some: Listed[]) => (
    <ul class="rows">
      {some.map((table) => (
        <Row key={table.id} table={table} {...actions} />
      ))}
    </ul>
  );
  const current = tables.filter(({ archived }) => !archived);
  const archived = tables.filter(({ archived }) => archived);
  return (
    <>
      {current.length > 0 && <h2>Your tables</h2>}
      {rows(current)}
      {archived.length > 0 && (
        <details>
          <summary>Archive ({archived.length})</summary>
          {rows(archived)}
        </details>
      )}
    </>
  );
}

function Row({
  table: { id, title, rules, created, archived },
  reopen,
  archive,
  remove,
}: { table: Listed } & TableActions) {
  const button = (label: string, send: () => Promise<unknown>) => (
    <SendButton aria-label={`${label} ${title}`} send={send}>
      {label}
    </SendButton>
  );
  const sure = () => confirm(`Delete “${title}” with all its logs and seats? This cannot be undone.`);
  return (
    <li>
      <span>
        <b>{title}</b>
        <small>
          {rulesName(rules)} · {formatDateTime(created)}
        </small>
      </span>
      {button(archived ? "Restore" : "Archive", () => archive(id, !archived))}
      {archived ? button("Delete", async () => sure() && remove(id)) : button("Reopen", () => reopen(id))}
    </li>
  );
}
