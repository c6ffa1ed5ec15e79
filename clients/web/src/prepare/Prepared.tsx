import { useEffect, useState } from "preact/hooks";
import { hostKey } from "../secrets";
import { Problem } from "../widgets/Problem";
import { spoken } from "../widgets/words";
import type { Hosted, Kept } from "../wire/types";
import { listLibrary, openDraft, takeOut } from "./api";

interface Props {
  /** The table whose next encounter is wanted. Without one, each opens a new table. */
  at?: { table: string; rules: string };
  opened?(hosted: Hosted): void;
}

/** The way to the preparation page, and the library's encounters. Both take the host key. */
export function Prepared({ at, opened }: Props) {
  const key = hostKey();
  const [listing, setListing] = useState<Kept[]>([]);
  const [busy, setBusy] = useState(false);
  const [problem, setProblem] = useState<string | null>(null);
  const fail = (error: Error) => setProblem(error.message);
  useEffect(() => void (key && listLibrary(key).then(setListing, fail)), [key]);
  if (!key) return null;

  const open = async (id: string) => {
    setBusy(true);
    await takeOut(key, id)
      .then((draft) => openDraft(key, draft, at?.table))
      .then(opened, fail);
    setBusy(false);
  };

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
            <button type="button" class="card" key={id} disabled={busy} onClick={() => open(id)}>
              <b>{name}</b>
              <small>{spoken(rules ?? "")} · prepared</small>
            </button>
          ))}
      </div>
      <Problem text={problem} />
    </>
  );
}
