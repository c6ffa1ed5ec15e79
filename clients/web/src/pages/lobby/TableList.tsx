import { useEffect, useRef, useState } from "preact/hooks";
import { readThumbnail } from "../../api/tables";
import { serverPath } from "../../lib/serverPath";
import { formatDateTime, rulesName } from "../../lib/text";
import { ThumbnailView } from "../../map/ThumbnailView";
import { SendButton } from "../../ui/SendButton";
import type { Listed, Thumbnail } from "../../wire/types";

const SHOWN_AT_FIRST = 4;
const SHOWN_AT_A_TAP = 24;

interface TableActions {
  hostKey: string;
  reopen(id: string): Promise<unknown>;
  archive(id: string, archived: boolean): Promise<unknown>;
  remove(id: string): Promise<unknown>;
}

/** `TableList` shows the host's tables. Only an archived one can be deleted, so no single stray tap loses a table. */
export function TableList({ tables, ...actions }: { tables: Listed[] } & TableActions) {
  const current = tables.filter(({ archived }) => !archived);
  const archived = tables.filter(({ archived }) => archived);
  return (
    <>
      {current.length > 0 && <h2>Your tables</h2>}
      {current.length > 0 && <Tables tables={current} {...actions} />}
      {archived.length > 0 && (
        <details>
          <summary>Archive ({archived.length})</summary>
          <Tables tables={archived} {...actions} />
        </details>
      )}
    </>
  );
}

/** Shows the newest few. The others are found by their titles, or shown on request. */
function Tables({ tables, ...actions }: { tables: Listed[] } & TableActions) {
  const [most, setMost] = useState(SHOWN_AT_FIRST);
  const [sought, setSought] = useState("");
  const found = tables.filter(({ title }) => title.toLowerCase().includes(sought.trim().toLowerCase()));
  return (
    <>
      <ul class="cards">
        {found.slice(0, most).map((table) => (
          <TableCard key={`${table.id} ${table.title}`} table={table} {...actions} />
        ))}
      </ul>
      {(tables.length > SHOWN_AT_FIRST || sought) && (
        <p class="chips more-tables">
          <input
            type="search"
            aria-label="Find a table"
            placeholder={`Find among ${tables.length} tables`}
            value={sought}
            onInput={(event) => setSought(event.currentTarget.value)}
          />
          {found.length > most && (
            <button type="button" onClick={() => setMost(most + SHOWN_AT_A_TAP)}>
              Show more
            </button>
          )}
        </p>
      )}
    </>
  );
}

function TableCard({ table, hostKey, reopen, archive, remove }: { table: Listed } & TableActions) {
  const { id, title, rules, created, archived } = table;
  const card = useRef<HTMLLIElement>(null);
  const [thumbnail, setThumbnail] = useState<Thumbnail>();
  const picture = thumbnail?.map?.picture;

  // A picture is asked for only once its card is in view. An archived or unreadable table goes without.
  useEffect(() => {
    const watching = new IntersectionObserver((entries) => {
      if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
      watching.disconnect();
      readThumbnail(hostKey, id).then(setThumbnail, () => {});
    });
    if (card.current && !archived) watching.observe(card.current);
    return () => watching.disconnect();
  }, []);

  const button = (label: string, send: () => Promise<unknown>, look?: string) => (
    <SendButton class={look} aria-label={`${label} ${title}`} send={send}>
      {label}
    </SendButton>
  );
  const sure = () => confirm(`Delete “${title}” with all its logs and seats? This cannot be undone.`);
  return (
    <li class={archived ? "card pictured own-table archived" : "card pictured own-table"} ref={card}>
      <ThumbnailView
        thumbnail={thumbnail}
        address={picture ? serverPath(`t/${id}/pictures/${picture.digest}`) : undefined}
      />
      {thumbnail && <span class="progress">{thumbnail.status}</span>}
      <b>{title}</b>
      <small>
        {rulesName(rules)} · <time dateTime={created}>{formatDateTime(created)}</time>
      </small>
      <span class="chips">
        {button(archived ? "Restore" : "Archive", () => archive(id, !archived))}
        {archived ? button("Delete", async () => sure() && remove(id)) : button("Reopen", () => reopen(id), "primary")}
      </span>
    </li>
  );
}
