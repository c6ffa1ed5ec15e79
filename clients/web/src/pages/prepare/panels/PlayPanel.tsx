import { useEffect, useState } from "preact/hooks";
import { fetchHandover, fetchParty, mergeDefinitions } from "../../../api/preparing";
import { listTables } from "../../../api/tables";
import { overlayDefinitions, withParty } from "../../../model/encounterDraft";
import { SendButton } from "../../../ui/SendButton";
import type { Listed } from "../../../wire/types";
import { beginFight, targetTable } from "../beginFight";
import { useEditor } from "../editorState";
import { ForecastForm } from "./ForecastForm";

/** `PlayPanel` shows the review's remarks and the forecast, and begins the draft at a table that has a party. */
export function PlayPanel() {
  const { remarks } = useEditor().review.value;
  return (
    <>
      <ul class="remarks">
        {remarks.map((remark) => (
          <li key={remark}>{remark}</li>
        ))}
      </ul>
      <ForecastForm />
      <AsNextEncounter />
    </>
  );
}

function AsNextEncounter() {
  const editor = useEditor();
  const [tables, setTables] = useState<Listed[]>([]);
  const [chosen, setChosen] = useState(targetTable);
  const suited = tables.filter(({ rules, archived }) => rules === editor.draft.value.rules && !archived);
  const table = (suited.find(({ id }) => id === chosen) ?? suited[0])?.id;
  useEffect(() => void listTables(editor.key).then(setTables, (error) => editor.fail("No table is listed", error)), []);
  if (!table) return null;

  const bringParty = () =>
    editor.attempt("The party cannot be brought", async () => {
      const party = await mergeDefinitions(
        editor.key,
        editor.draft.value.definitions,
        await fetchParty(editor.key, table),
      );
      editor.replace(
        (draft) =>
          withParty(
            { ...draft, definitions: overlayDefinitions(party.definitions, draft.definitions) },
            party.combatants,
          ),
        "bringing the party",
      );
      return "The party is in the draft, with the wounds and gear that it has now.";
    });

  return (
    <div class="passage">
      <h3>As a table’s next encounter</h3>
      <p class="faint">
        Its party keeps its seats, sheets, wounds and gear, and takes the place of this draft’s stand-ins. Any other
        hero here joins it.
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
        <SendButton send={() => beginFight(editor, table)}>Begin there</SendButton>
      </div>
      <HandoverRemarks table={table} />
    </div>
  );
}

/** What would become of each hero. */
function HandoverRemarks({ table }: { table: string }) {
  const { key, draft } = useEditor();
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
