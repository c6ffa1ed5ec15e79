import { useEffect, useState } from "preact/hooks";
import { KeyForm, useHostKey } from "../lobby/HostKey";
import { Problem } from "../widgets/Problem";
import { listCatalogs } from "./api";
import { Desk, DeskContext } from "./desk";
import { PreparePage } from "./PreparePage";

export function Entrance({ offeredKey }: { offeredKey: string | null }) {
  const { key, problem, enter } = useHostKey(offeredKey);
  const [desk, setDesk] = useState<Desk | null>(null);
  const [failure, setFailure] = useState<string | null>(null);

  useEffect(() => {
    if (!key) return;
    listCatalogs(key).then(
      (catalogs) => setDesk(new Desk(key, catalogs)),
      (error: Error) => setFailure(`${error.message} Your draft is safe in this browser: reload to try again.`),
    );
  }, [key]);

  if (desk) {
    return (
      <DeskContext.Provider value={desk}>
        <PreparePage />
      </DeskContext.Provider>
    );
  }
  return (
    <main class="lobby">
      <h1>Prepare a fight</h1>
      <Problem text={failure ?? problem} />
      {key === null && <KeyForm enter={enter} />}
    </main>
  );
}
