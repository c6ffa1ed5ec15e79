import { useEffect, useState } from "preact/hooks";
import { KeyForm } from "../lobby/Lobby";
import { keepHostKey } from "../secrets";
import { Problem } from "../widgets/Problem";
import { listCatalogs } from "./api";
import { Desk, DeskContext } from "./desk";
import { PreparePage } from "./PreparePage";

export function Entrance({ knownKey }: { knownKey: string | null }) {
  const [key, setKey] = useState(knownKey);
  const [desk, setDesk] = useState<Desk | null>(null);
  const [problem, setProblem] = useState<string | null>(null);

  function turnAway(error: Error) {
    setProblem(error.message);
    setKey(null);
  }

  useEffect(() => {
    if (!key) return;
    keepHostKey(key);
    listCatalogs(key).then((catalogs) => setDesk(new Desk(key, catalogs)), turnAway);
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
      <Problem text={problem} />
      {!key && <KeyForm enter={setKey} />}
    </main>
  );
}
