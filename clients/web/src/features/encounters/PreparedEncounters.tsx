import { useEffect, useState } from "preact/hooks";
import { fetchLibraryItem, listLibrary } from "../../api/preparing";
import { serverPath } from "../../lib/serverPath";
import { rulesName } from "../../lib/text";
import { hostKey } from "../../state/credentials";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { SendButton } from "../../ui/SendButton";
import type { Hosted, LibraryItem } from "../../wire/types";
import { openTable } from "./openTable";

interface Props {
  /** The table whose next encounter is wanted. Without one, each opens a new table. */
  at?: { table: string; rules: string };
  opened?(hosted: Hosted): unknown;
}

/**
 * `PreparedEncounters` links to the preparation page and to Quick fight, and begins an encounter from the library. It shows nothing
 * without the host key.
 */
export function PreparedEncounters({ at, opened }: Props) {
  const key = hostKey();
  const [listing, setListing] = useState<LibraryItem[]>([]);
  const [problem, setProblem] = useState<string | null>(null);
  const fail = (error: Error) => setProblem(error.message);
  useEffect(() => void (key && listLibrary(key).then(setListing, fail)), [key]);
  if (!key) return null;

  const open = (id: string) =>
    fetchLibraryItem(key, id)
      .then((draft) => openTable(key, draft, at?.table))
      .then((hosted) => hosted && opened?.(hosted), fail);

  return (
    <>
      <div class="cards">
        <a class="card button prepare" href={serverPath(`prepare?${new URLSearchParams({ quick: "1", ...at })}`)}>
          <b>Quick fight</b>
          <small>No map: from {at ? "foes" : "names"} to round one</small>
        </a>
        <a
          class="card button prepare"
          href={at ? serverPath(`prepare?${new URLSearchParams(at)}`) : serverPath("prepare")}
        >
          <b>Prepare {at ? "the next" : "a"} fight</b>
          <small>From your own map and roster</small>
        </a>
        {listing
          .filter(({ kind, rules }) => kind === "encounter" && (!at || rules === at.rules))
          .map(({ id, name, rules }) => (
            <SendButton class="card" key={id} send={() => open(id)}>
              <b>{name}</b>
              <small>{rulesName(rules ?? "")} · prepared</small>
            </SendButton>
          ))}
      </div>
      <ErrorMessage text={problem} />
    </>
  );
}
