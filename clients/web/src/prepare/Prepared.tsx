import { useEffect, useState } from "preact/hooks";
import { hostKey } from "../secrets";
import { Problem } from "../widgets/Problem";
import { SendButton } from "../widgets/SendButton";
import { spoken } from "../widgets/words";
import type { Hosted, Kept } from "../wire/types";
import { listLibrary, takeOut } from "./api";
import { openTable } from "./beginning";

interface Props {
  /** The table whose next encounter is wanted. Without one, each opens a new table. */
  at?: { table: string; rules: string };
  opened?(hosted: Hosted): unknown;
}

/** The way to the preparation page, and the library's encounters. Both take the host key. */
export function Prepared({ at, opened }: Props) {
  const key = hostKey();
  const [listing, setListing] = useState<Kept[]>([]);
  const [problem, setProblem] = useState<string | null>(null);
  const fail = (error: Error) => setProblem(error.message);
  useEffect(() => void (key && listLibrary(key).then(setListing, fail)), [key]);
  if (!key) return null;

  const open = (id: string) =>
    takeOut(key, id)
      .then((draft) => openTable(key, draft, at?.table))
      .then((hosted) => hosted && opened?.(hosted), fail);

  return (
    <>
      <div class="cards">
        <a class="card button prepare" href={at ? `/prepare?${new URLSearchParams(at)}` : "/prepare"}>
          <b>Prepare {at ? "the next" : "a"} fight</b>
          <small>From your own map and roster</small>
        </a>
        {listing
          .filter(({ kind, rules }) => kind === "encounter" && (!at || rules === at.rules))
          .map(({ id, name, rules }) => (
            <SendButton class="card" key={id} send={() => open(id)}>
              <b>{name}</b>
              <small>{spoken(rules ?? "")} · prepared</small>
            </SendButton>
          ))}
      </div>
      <Problem text={problem} />
    </>
  );
}
