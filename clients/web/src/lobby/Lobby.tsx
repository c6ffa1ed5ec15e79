import { useEffect, useState } from "preact/hooks";
import { Prepared } from "../prepare/Prepared";
import { keepHostKey } from "../secrets";
import { Problem } from "../widgets/Problem";
import { spoken } from "../widgets/words";
import { archiveTable, deleteTable, fightAlone, hostTable, listExamples, listTables, reopenTable } from "../wire/api";
import type { Example, Hosted, Listed } from "../wire/types";
import { EncounterPicker } from "./EncounterPicker";
import { Tables } from "./Tables";

export const sitDown = ({ id, secret }: Hosted) => location.assign(`/t/${id}#${secret}`);

export function Lobby({ knownKey }: { knownKey: string | null }) {
  const [key, setKey] = useState(knownKey);
  const [listing, setListing] = useState<[Example[], Listed[]] | null>(null);
  const [problem, setProblem] = useState<string | null>(null);

  function fail(error: Error) {
    setProblem(error.message);
    if (!listing) setKey(null);
  }

  const list = (key: string) => Promise.all([listExamples(key), listTables(key)]).then(setListing, fail);

  useEffect(() => {
    if (!key) return;
    setProblem(null);
    keepHostKey(key);
    list(key);
  }, [key]);

  return (
    <main class="lobby">
      <header>
        <img src="/static/icon.svg" alt="" width="48" height="48" />
        <div>
          <h1>Counterturn</h1>
          <p class="faint">A referee for fights in which people act inside each other’s turns.</p>
        </div>
      </header>
      <Problem text={problem} />
      {!key && <KeyForm enter={setKey} />}
      {key && listing && (
        <>
          <h2>New table</h2>
          <Prepared opened={sitDown} />
          <EncounterPicker examples={listing[0]} begin={(source) => hostTable(key, source).then(sitDown)} />
          <p class="faint">Or learn the rules by playing the party against the bot:</p>
          <p class="chips">
            {listing[0].map(({ id, rules }) => (
              <button type="button" key={id} onClick={() => fightAlone(key, { example: id }).then(sitDown, fail)}>
                Try {spoken(rules)} alone
              </button>
            ))}
          </p>
          <Tables
            tables={listing[1]}
            reopen={(id) => reopenTable(key, id).then(sitDown, fail)}
            archive={(id, archived) => archiveTable(key, id, archived).then(() => list(key), fail)}
            remove={(id) => deleteTable(key, id).then(() => list(key), fail)}
          />
        </>
      )}
    </main>
  );
}

export function KeyForm({ enter }: { enter(key: string): void }) {
  const [typed, setTyped] = useState("");

  function submit(event: Event) {
    event.preventDefault();
    enter(typed.trim().replace(/^.*#host=/, ""));
  }

  return (
    <form onSubmit={submit}>
      <h2>Host key</h2>
      <p class="faint">The server prints a link with the key when it starts. Players need only a link from their GM.</p>
      <div class="write-in">
        <input
          type="password"
          aria-label="Host key"
          required
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <button type="submit" class="primary">
          Enter
        </button>
      </div>
    </form>
  );
}
