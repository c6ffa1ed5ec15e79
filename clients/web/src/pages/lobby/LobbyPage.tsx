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
import { ThumbnailView } from "../../map/ThumbnailView";
import { fetchOwnSeats, goToTable } from "../../state/ownSeats";
import { ErrorMessage } from "../../ui/ErrorMessage";
import { IconCredit } from "../../ui/IconCredit";
import type { Example, Listed } from "../../wire/types";
import { FirstFight } from "./FirstFight";
import { Games } from "./Games";
import { TableList } from "./TableList";

/**
 * `LobbyPage` is the front page. The host opens and manages tables there, and anybody finds the seats that their
 * browser has.
 */
export function LobbyPage({ offeredKey }: { offeredKey: string | null }) {
  const { key, problem, enter } = useHostKey(offeredKey);
  const [failure, setFailure] = useState<string | null>(null);
  const fail = (error: Error) => setFailure(error.message);
  return (
    <>
      <header class="masthead on-table">
        <div>
          <h1>
            <img src={staticPath("icon.svg")} alt="" width="48" height="48" /> Counterturn
          </h1>
          <p class="faint">A referee for fights in which people act inside each other’s turns.</p>
          {key && <FirstFight hostKey={key} fail={fail} />}
        </div>
      </header>
      <main class={key ? "lobby hosting" : "lobby"}>
        <ErrorMessage text={failure ?? problem} />
        {key && <HostSection hostKey={key} fail={fail} />}
        {key !== undefined && <OwnSeatList heading="Your seats" guestsOnly={!!key} />}
        {key === null && <HostKeyForm enter={enter} />}
        <IconCredit />
      </main>
    </>
  );
}

function HostSection({ hostKey: key, fail }: { hostKey: string; fail(error: Error): void }) {
  const [listing, setListing] = useState<[Example[], Listed[]] | null>(null);
  const list = () => Promise.all([listExamples(key), listTables(key)]).then(setListing, fail);
  useEffect(() => void list(), [key]);

  /** A browser that is signed in as the GM already does not become one more device. */
  async function reopen(id: string) {
    const held = (await fetchOwnSeats(id)).find(({ seat }) => seat.role === "gm");
    return goToTable(held ? { id, secret: held.secret } : await reopenTable(key, id, browserName));
  }

  if (!listing) return null;
  const [examples, tables] = listing;
  return (
    <>
      <TableList
        tables={tables}
        hostKey={key}
        reopen={(id) => reopen(id).catch(fail)}
        archive={(id, archived) => archiveTable(key, id, archived).then(list, fail)}
        remove={(id) => deleteTable(key, id).then(list, fail)}
      />
      <h2>New table</h2>
      <p class="faint">You are its GM, and your players join by scanning a code.</p>
      <PreparedEncounters opened={goToTable} />
      <EncounterPicker
        examples={examples}
        picture={({ thumbnail }) => <ThumbnailView thumbnail={thumbnail} />}
        begin={(source) => hostTable(key, source).then(goToTable)}
      />
      <h2>The games</h2>
      <p class="faint">Learn one by playing its party against the bot.</p>
      <Games examples={examples} play={(example) => fightAlone(key, { example }).then(goToTable, fail)} />
    </>
  );
}
