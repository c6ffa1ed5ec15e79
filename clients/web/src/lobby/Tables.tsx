import { when } from "../prepare/panels/EarlierDrafts";
import { SendButton } from "../widgets/SendButton";
import { spoken } from "../widgets/words";
import type { Listed } from "../wire/types";

interface Deeds {
  reopen(id: string): Promise<unknown>;
  archive(id: string, archived: boolean): Promise<unknown>;
  remove(id: string): Promise<unknown>;
}

/** A table is deleted from the archive alone, so no single slip loses one. */
export function Tables({ tables, ...deeds }: { tables: Listed[] } & Deeds) {
  const rows = (some: Listed[]) => (
    <ul class="rows">
      {some.map((table) => (
        <Row key={table.id} table={table} {...deeds} />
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

function Row({ table: { id, title, rules, created, archived }, reopen, archive, remove }: { table: Listed } & Deeds) {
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
          {spoken(rules)} · {when(created)}
        </small>
      </span>
      {button(archived ? "Restore" : "Archive", () => archive(id, !archived))}
      {archived ? button("Delete", async () => sure() && remove(id)) : button("Reopen", () => reopen(id))}
    </li>
  );
}
