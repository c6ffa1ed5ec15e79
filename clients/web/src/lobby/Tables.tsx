import { spoken } from "../widgets/words";
import type { Listed } from "../wire/types";

interface Deeds {
  reopen(id: string): void;
  archive(id: string, archived: boolean): void;
  remove(id: string): void;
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
  const button = (label: string, press: () => void) => (
    <button type="button" aria-label={`${label} ${title}`} onClick={press}>
      {label}
    </button>
  );
  const sure = () => confirm(`Delete “${title}” with all its logs and seats? This cannot be undone.`);
  return (
    <li>
      <span>
        <b>{title}</b>
        <small>
          {spoken(rules)} · {new Date(created).toLocaleString([], { dateStyle: "medium", timeStyle: "short" })}
        </small>
      </span>
      {button(archived ? "Restore" : "Archive", () => archive(id, !archived))}
      {archived ? button("Delete", () => sure() && remove(id)) : button("Reopen", () => reopen(id))}
    </li>
  );
}
