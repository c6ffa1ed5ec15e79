import { useEffect, useState } from "preact/hooks";
import { SendButton } from "../../widgets/SendButton";
import { listTables } from "../../wire/api";
import type { Listed } from "../../wire/types";
import { fetchHandover, fetchParty, merge } from "../api";
import { useDesk } from "../desk";
import { overlaid, withParty } from "../draft";
import { begin, sequelOf } from "../Masthead";
import { FairFight } from "./FairFight";

export function Play() {
  const { remarks } = useDesk().review.value;
  return (
    <>
      <ul class="remarks">
        {remarks.map((remark) => (
          <li key={remark}>{remark}</li>
        ))}
      </ul>
      <FairFight />
      <Campaign />
    </>
  );
}

function Campaign() {
  const desk = useDesk();
  const [tables, setTables] = useState<Listed[]>([]);
  const [chosen, setChosen] = useState(sequelOf);
  const suited = tables.filter(({ rules, archived }) => rules === desk.draft.value.rules && !archived);
  const table = (suited.find(({ id }) => id === chosen) ?? suited[0])?.id;
  useEffect(() => void listTables(desk.key).then(setTables, (error) => desk.fail("No table is listed", error)), []);
  if (!table) return null;

  const bringParty = () =>
    desk.attempt("The party cannot be brought", async () => {
      const party = await merge(desk.key, desk.draft.value.definitions, await fetchParty(desk.key, table));
      desk.replace(
        (draft) =>
          withParty({ ...draft, definitions: overlaid(party.definitions, draft.definitions) }, party.combatants),
        "bringing the party",
      );
      return "The party is in the draft, with the wounds and gear that it has now.";
    });

  return (
    <div class="passage">
      <h3>As a table’s next encounter</h3>
      <p class="faint">
        Its party keeps its seats, sheets, wounds and gear, and starts where this draft’s stand-ins are. Any other hero
        here joins it.
      </p>
      <select aria-label="Table" value={table} onChange={(event) => setChosen(event.currentTarget.value)}>
        {suited.map(({ id, title, created }) => (
          <option key={id} value={id}>
            {title} ({new Date(created).toLocaleDateString()})
          </option>
        ))}
      </select>
      <div class="chips">
        <SendButton send={bringParty}>Put its party in the draft</SendButton>
        <SendButton send={() => begin(desk, table)}>Begin there</SendButton>
      </div>
      <Handover table={table} />
    </div>
  );
}

/** What would become of each hero. */
function Handover({ table }: { table: string }) {
  const { key, draft } = useDesk();
  const [remarks, setRemarks] = useState<string[]>([]);
  useEffect(() => {
    let current = true;
    fetchHandover(key, draft.value, table)
      .then(
        ({ remarks, overruled }) => [...remarks, ...Object.values(overruled)],
        (error: Error) => [error.message],
      )
      .then((found) => current && setRemarks(found));
    return () => {
      current = false;
    };
  }, [draft.value, table]);
  return (
    <ul class="remarks" aria-label="What becomes of the party">
      {remarks.map((remark) => (
        <li key={remark}>{remark}</li>
      ))}
    </ul>
  );
}
