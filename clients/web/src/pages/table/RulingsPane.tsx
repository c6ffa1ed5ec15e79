import { useEffect, useState } from "preact/hooks";
import { InventButton } from "../../features/inventing/InventDialog";
import { CommonRulings } from "../../features/rulings/CommonRulings";
import { RulingSearch } from "../../features/rulings/RulingSearch";
import { useRulings } from "../../features/rulings/useRulings";
import { namesOf } from "../../model/combatants";
import { groupOptions, optionKey } from "../../model/options";
import { answersTo } from "../../model/rulingSearch";
import { useControls } from "../../state/context";
import type { Option } from "../../wire/types";
import { DownloadLog } from "./DownloadLog";
import { EditMapButton } from "./EditMap";

/** `RulingsPane` has the search, the common rulings on the subjects or on the table, and the rest under headings. */
export function RulingsPane() {
  const { table, subjects, selected } = useControls();
  const [prefersTable, setPrefersTable] = useState(false);
  const ids = subjects.ids.value;
  const [own, onTable] = [useRulings(ids), useRulings([])];
  const showsTable = prefersTable || ids.length === 0;
  const options = (showsTable ? onTable : own) ?? [];
  useEffect(() => selected.subscribe((id) => id && setPrefersTable(false)), [selected]);
  useEffect(() => subjects.picked.subscribe((some) => some[0] && setPrefersTable(false)), [subjects.isPicking.value]);
  return (
    <RulingSearch own={ids.length > 0 ? own : []} onTable={onTable} tools={gmTools}>
      <div class="segments">
        {ids.length > 0 && (
          <button type="button" aria-pressed={!showsTable} onClick={() => setPrefersTable(false)}>
            On {namesOf(table.view, ids)}
          </button>
        )}
        <button type="button" aria-pressed={showsTable} onClick={() => setPrefersTable(true)}>
          On the table
        </button>
      </div>
      <CommonRulings key={showsTable || String(ids)} options={options} />
      <RulingGroups options={options} />
      <EditMapButton />
      {!showsTable && ids.length === 1 && ids[0] && <InventButton who={ids[0]} />}
      {showsTable && <DownloadLog />}
      <p class="faint tip">
        Right-click or hold a {table.view.no_map ? "card" : "token"} for its menu. <kbd>/</kbd> searches, and{" "}
        <kbd>Ctrl</kbd>-click picks several.
      </p>
    </RulingSearch>
  );
}

function RulingGroups({ options }: { options: Option[] }) {
  const controls = useControls();
  return (
    <div class="ruling-groups">
      {groupOptions(options).map(([group, members]) => (
        <details key={group}>
          <summary>
            {group} <small>{members.length}</small>
          </summary>
          {members.map((option) => (
            <button
              type="button"
              class="ruling"
              key={optionKey(option)}
              data-do={String(option.step.do)}
              onClick={() => controls.choose("gm", option, true)}
            >
              <span>{option.label}</span>
              {option.note && <small>{option.note}</small>}
            </button>
          ))}
        </details>
      ))}
    </div>
  );
}

/** `gmTools` draws those of the GM's tools that a search finds. They are dialogs and downloads, and no rulings. */
export const gmTools = (query: string) => <FoundTools query={query} />;

function FoundTools({ query }: { query: string }) {
  const [who, another] = useControls().subjects.ids.value;
  return (
    <>
      {answersTo(query, "edit the map editor draw walls doors") && <EditMapButton />}
      {answersTo(query, "invent something library new spell ability") && who && !another && <InventButton who={who} />}
      {answersTo(query, "download the log export save") && <DownloadLog />}
    </>
  );
}
