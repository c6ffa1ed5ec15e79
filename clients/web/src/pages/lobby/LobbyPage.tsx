import { useEffect, useState } from "preact/hooks";
import {
  archiveTable,
  deleteTable,
  fightAlone,
  hostTable,
  listExamples,
  listTables,
  reopenTable,
} from "../../api/tables";
import { EncounterPicker } from "../../features/encounters/EncounterPicker";
import { PreparedEncounters } from "../../features/encounters/PreparedEncounters";
import { HostKeyForm, useHostKey } from "../../features/signIn/HostKeyForm";
import { OwnSeatList } from "../../features/signIn/OwnSeatList";
import { browserName } from "../../lib/browserName";
import { staticPath } from "../../lib/serverPath";
import { rulesName } from "../../lib/text";
import { fetchOwnSeats, goToTable } from "../../state/ownSeats";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { SendButton } from "../../ui/SendButton";
import type { Example, Listed } from "../../wire/types";
import { TableList } from "./TableList";

/**
 * `LobbyPage` is the front page. The host opens and manages tables there, and anybody finds the seats that their
 * browser has.
 */
export function LobbyPage({ offeredKey }: { offeredKey: string | null }) {
  const { key, problem, enter } = useHostKey(offeredKey);
  return (
    <main class="lobby">
      <header>
        <img src={staticPath("icon.svg")} alt="" width="48" height="48" />
        <div>
          <h1>Counterturn</h1>
          <p class="faint">A referee for fights in which people act inside each other’s turns.</p>
        </div>
      </header>
      <ErrorMessage text={problem} />
      {key && <HostSection hostKey={key} />}
      {key !== undefined && <OwnSeatList heading="Your seats" guestsOnly={!!key} />}
      {key === null && <HostKeyForm enter={enter} />}
    </main>
  );
}

/** One example for each rule system with a map, and one with none. */
function firstOfEachKind(examples: Example[]): Example[] {
  return examples.filter((one) => one === examples.find((it) => it.rules === one.rules && it.no_map === one.no_map));
}

function HostSection({ hostKey: key }: { hostKey: string }) {
  const [listing, setListing] = useState<[Example[], Listed[]] | null>(null);
  const [problem, setProblem] = useState<string | null>(null);
  const fail = (error: Error) => setProblem(error.message);
  const list = () => Promise.all([listExamples(key), listTables(key)]).then(setListing, fail);
  useEffect(() => void list(), [key]);

  /** A browser that is signed in as the GM already does not become one more device. */
  async function reopen(id: string) {
    const held = (await fetchOwnSeats(id)).find(({ seat }) => seat.role === "gm");
    return goToTable(held ? { id, secret: held.secret } : await reopenTable(key, id, browserName));
  }

  return (
    <>
      <ErrorMessage text={problem} />
      {listing && (
        <>
          <h2>New table</h2>
          <PreparedEncounters opened={goToTable} />
          <EncounterPicker examples={listing[0]} begin={(source) => hostTable(key, source).then(goToTable)} />
          <p class="faint">Or learn the rules by playing the party against the bot:</p>
          <p class="chips">
            {firstOfEachKind(listing[0]).map(({ id, rules, no_map }) => (
              <SendButton key={id} send={() => fightAlone(key, { example: id }).then(goToTable, fail)}>
                Try {rulesName(rules)} {no_map ? "with no map" : "alone"}
              </SendButton>
            ))}
          </p>
          <TableList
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
