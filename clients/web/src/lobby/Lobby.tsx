import { useEffect, useState } from "preact/hooks";
import { Prepared } from "../prepare/Prepared";
import { Problem } from "../widgets/Problem";
import { SendButton } from "../widgets/SendButton";
import { spoken } from "../widgets/words";
import { archiveTable, deleteTable, fightAlone, hostTable, listExamples, listTables, reopenTable } from "../wire/api";
import type { Example, Hosted, Listed } from "../wire/types";
import { browserName } from "./browserName";
import { EncounterPicker } from "./EncounterPicker";
import { KeyForm, useHostKey } from "./HostKey";
import { heldSeats, KeptSeats } from "./KeptSeats";
import { Tables } from "./Tables";

/** Goes to a table. It never settles, so that the button that led there stays busy until the page has gone. */
export function sitDown({ id, secret }: Pick<Hosted, "id" | "secret">): Promise<never> {
  addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
  location.assign(`/t/${id}#${secret}`);
  return new Promise(() => {});
}

export function Lobby({ offeredKey }: { offeredKey: string | null }) {
  const { key, problem, enter } = useHostKey(offeredKey);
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
      {key && <Hosting hostKey={key} />}
      {key !== undefined && <KeptSeats heading="Your seats" guestsOnly={!!key} />}
      {key === null && <KeyForm enter={enter} />}
    </main>
  );
}

function Hosting({ hostKey: key }: { hostKey: string }) {
  const [listing, setListing] = useState<[Example[], Listed[]] | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const fail = (error: Error) => setProblem(error.message);
  const list = () => Promise.all([listExamples(key), listTables(key)]).then(setListing, fail);
  useEffect(() => void list(), [key]);

  /** A browser that is signed in as the GM already does not become one more device. */
  async function reopen(id: string) {
    const held = (await heldSeats(id)).find(({ seat }) => seat.role === "gm");
    return sitDown(held ? { id, secret: held.secret } : await reopenTable(key, id, browserName));
  }

  return (
    <>
      <Problem text={problem} />
      {listing && (
        <>
          <h2>New table</h2>
          <Prepared opened={sitDown} />
          <EncounterPicker examples={listing[0]} begin={(source) => hostTable(key, source).then(sitDown)} />
          <p class="faint">Or learn the rules by playing the party against the bot:</p>
          <p class="chips">
            {listing[0].map(({ id, rules }) => (
              <SendButton key={id} send={() => fightAlone(key, { example: id }).then(sitDown, fail)}>
                Try {spoken(rules)} alone
              </SendButton>
            ))}
          </p>
          <Tables
            tables={listing[1]}
            reopen={(id) => reopen(id).catch(fail)}
            archive={(id, archived) => archiveTable(key, id, archived).then(list, fail)}
            remove={(id) => deleteTable(key, id).then(list, fail)}
          />
        </>
      )}
    </>
  );
}
