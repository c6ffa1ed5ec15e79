import { useEffect, useState } from "preact/hooks";
import { PARTY } from "../../table/sides";
import { listTables } from "../../wire/api";
import type { Listed } from "../../wire/types";
import { fetchParty } from "../api";
import { useDesk } from "../desk";
import { overlaid } from "../draft";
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
      const party = await fetchParty(desk.key, table);
      desk.change((draft) => {
        const places = draft.combatants.filter(({ side }) => side === PARTY).map(({ at }) => at);
        const others = draft.combatants.filter(({ side }) => side !== PARTY);
        const combatants = [...party.combatants.map((one, index) => ({ ...one, at: places[index] })), ...others];
        return { ...draft, combatants, definitions: overlaid(party.definitions, draft.definitions) };
      });
    });

  return (
    <div class="passage">
      <h3>As a table’s next encounter</h3>
      <p class="faint">
        Its party keeps its seats, sheets, wounds and gear, and starts where this draft’s party stands. Level them up at
        the table, from their sheets.
      </p>
      <select aria-label="Table" value={table} onChange={(event) => setChosen(event.currentTarget.value)}>
        {suited.map(({ id, title, created }) => (
          <option key={id} value={id}>
            {title} ({new Date(created).toLocaleDateString()})
          </option>
        ))}
      </select>
      <div class="chips">
        <button type="button" onClick={bringParty}>
          Put its party in the draft
        </button>
        <button type="button" disabled={desk.busy.value} onClick={() => begin(desk, table)}>
          Begin there
        </button>
      </div>
    </div>
  );
}
