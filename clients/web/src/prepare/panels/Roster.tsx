import { signal } from "@preact/signals";
import { useEffect, useId, useState } from "preact/hooks";
import { download } from "../../widgets/download";
import { Problem } from "../../widgets/Problem";
import { spoken } from "../../widgets/words";
import type { RosterChoices, RosterLayout, RosterPreview } from "../../wire/types";
import { previewRoster, rosterTemplate } from "../api";
import { useDesk } from "../desk";
import { type Draft, enlisted, type Newcomer, underRules } from "../draft";
import { bringRoster } from "../files";
import { FileButton } from "../forms/FileButton";
import { Summary } from "./Combatants";
import { KeepAll } from "./Keeping";

const MOST_COMBATANTS = 200;

type Source = { text: string } | { name: string; file: string };

/** The pasted cells that are previewed. Like the GM's choices, they outlast a visit to the armory. */
const pasted = signal<{ text: string } | null>(null);
/** What the GM has said of the columns, and of which file. Cells keep their choices while they are corrected. */
const said = signal<{ file: Source | null; choices: RosterChoices } | null>(null);

export function Roster() {
  const desk = useDesk();
  const { rules } = desk.draft.value;
  const [text, file] = [desk.cells.value, desk.rosterFile.value];
  const source = file ?? pasted.value;

  function read(cells: string) {
    desk.rosterFile.value = null;
    pasted.value = { text: cells };
  }

  function type({ currentTarget, inputType }: InputEvent & { currentTarget: HTMLTextAreaElement }) {
    desk.cells.value = currentTarget.value;
    pasted.value = null;
    if (inputType !== "insertFromPaste") return;
    said.value = null;
    read(currentTarget.value);
  }

  const fetchTemplate = () =>
    desk.attempt("There is no template", async () => download(await rosterTemplate(desk.key, rules), `${rules}.csv`));

  return (
    <>
      <div class="rubric">
        <label for="cells">Paste cells from a spreadsheet, with their headings</label>
        <textarea
          id="cells"
          rows={source ? 3 : 6}
          placeholder={"Name\tTeam\tTemplate\tCount"}
          value={text}
          onInput={type}
        />
      </div>
      <div class="chips">
        <button type="button" disabled={!text.trim()} onClick={() => read(text)}>
          Preview
        </button>
        <FileButton accept=".csv,.tsv,.tab,.txt,.xlsx,.xlsm" take={(file) => bringRoster(desk, file)}>
          Bring a CSV or xlsx
        </FileButton>
        <button type="button" onClick={fetchTemplate}>
          Download a template
        </button>
      </div>
      {source && <Reading key={source} source={source} />}
    </>
  );
}

/** What the server makes of a roster. It asks again when the GM's choices or the draft's armory change. */
function Reading({ source }: { source: Source }) {
  const desk = useDesk();
  const draft = desk.draft.value;
  const file = "file" in source ? source : null;
  const choices = said.value?.file === file ? said.value.choices : undefined;
  const [answer, setAnswer] = useState<{ roster?: RosterPreview; fault?: string | null; choices?: RosterChoices }>();
  const [columnsShown, showColumns] = useState(false);

  useEffect(() => {
    let wanted = true;
    const cells = "file" in source ? { file: source.file } : source;
    previewRoster(desk.key, draft, { ...cells, choices: choices ?? {} }).then(
      (roster) => {
        if (!wanted) return;
        setAnswer({ roster, fault: roster.fault, choices });
        if (roster.fault) showColumns(true);
      },
      (error) => wanted && setAnswer({ fault: error.message, choices }),
    );
    return () => {
      wanted = false;
    };
  }, [choices, draft.rules, draft.definitions]);

  function close() {
    (file ? desk.rosterFile : pasted).value = null;
    said.value = null;
  }

  const roster = answer?.roster;
  const current = !!answer && answer.choices === choices;
  return (
    <>
      <div class="errand">
        <p role="status">
          <b>{file ? `Preview of ${file.name}.` : "Preview."}</b> {current ? "Nothing has changed yet." : "Reading…"}
        </p>
        <button type="button" onClick={close}>
          Close the preview
        </button>
      </div>
      {roster?.layout && (
        <details open={columnsShown} onToggle={(event) => showColumns(event.currentTarget.open)}>
          <summary>Which column is which</summary>
          <Columns
            layout={roster.layout}
            choices={choices ?? {}}
            choose={(choices) => {
              said.value = { file, choices };
            }}
          />
        </details>
      )}
      <Problem text={answer?.fault && `${file?.name ?? "The roster"} cannot be used: ${answer.fault}`} />
      {roster && !answer.fault && current && (
        <Preview
          roster={roster}
          taken={() => {
            if (!file) desk.cells.value = "";
            close();
          }}
        />
      )}
    </>
  );
}

interface ColumnsProps {
  layout: RosterLayout;
  choices: RosterChoices;
  choose(choices: RosterChoices): void;
}

function Columns({ layout, choices, choose }: ColumnsProps) {
  const { rules, worksheets, header_row, top_rows, columns, fields } = layout;

  /** A field is held by one column, so another that the GM had given it is no longer read. */
  function assign(letters: string, field: string) {
    const others = Object.entries(choices.columns ?? {}).map(([other, held]) => [other, held === field ? "" : held]);
    choose({ ...choices, rules, header_row, columns: { ...Object.fromEntries(others), [letters]: field } });
  }

  return (
    <div class="roster-columns">
      {worksheets.length > 1 && (
        <Choice
          label="Worksheet"
          value={choices.worksheet ?? worksheets[0] ?? ""}
          options={worksheets.map((title) => [title, title])}
          set={(worksheet) => choose({ worksheet })}
        />
      )}
      <Choice
        label="Headings are in"
        note={top_rows.find(([row]) => row === header_row)?.[1]}
        value={`${choices.header_row ?? header_row}`}
        options={[...top_rows.map(([row, words]): Option => [`${row}`, `Row ${row}: ${words}`]), ["0", "No row"]]}
        set={(row) => choose({ ...choices, header_row: Number(row) })}
      />
      {columns.map(({ letters, heading, sample, field }) => (
        <Choice
          key={letters}
          label={heading ? `${letters}: ${heading}` : `Column ${letters}`}
          note={sample}
          value={choices.columns?.[letters] ?? field}
          options={[["", "Not read"], ...fields.map(({ name, label }): Option => [name, label])]}
          set={(name) => assign(letters, name)}
        />
      ))}
    </div>
  );
}

type Option = [value: string, label: string];

function Choice(props: { label: string; note?: string; value: string; options: Option[]; set(value: string): void }) {
  const id = useId();
  return (
    <div class="rubric">
      <label for={id}>{props.label}</label>
      <select id={id} value={props.value} onChange={(event) => props.set(event.currentTarget.value)}>
        {props.options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
      <small>{props.note || "\u00a0"}</small>
    </div>
  );
}

function Preview({ roster, taken }: { roster: RosterPreview; taken(): void }) {
  const desk = useDesk();
  const { rules, combatants } = desk.draft.value;
  const newcomers = roster.combatants as Newcomer[];
  const listed = newcomers.slice(0, MOST_COMBATANTS);
  const fitsAlone = newcomers.length <= MOST_COMBATANTS;
  const fits = combatants.length + newcomers.length <= MOST_COMBATANTS;
  const joined = (draft: Draft) => enlisted(underRules(draft, roster.rules), newcomers);

  function take(replacing: boolean) {
    if (replacing) desk.replace((draft) => joined({ ...draft, combatants: [] }), "replacing everybody");
    else desk.change(joined);
    taken();
    desk.selected.value = null;
    desk.tab.value = "combatants";
  }

  return (
    <>
      <ul class="remarks">
        {roster.rules !== rules && (
          <li>Its columns are for the rules {spoken(roster.rules)}, so it is read for those.</li>
        )}
        {fitsAlone && !fits && <li>With those who are in it, the encounter would have over {MOST_COMBATANTS}.</li>}
        {roster.remarks.map((remark) => (
          <li key={remark}>{remark}</li>
        ))}
      </ul>
      <div class="chips">
        {fits && (
          <button type="button" class="primary" onClick={() => take(false)}>
            Add {newcomers.length} to the encounter
          </button>
        )}
        {fitsAlone && combatants.length > 0 && (
          <button type="button" onClick={() => take(true)}>
            Replace everybody
          </button>
        )}
        <KeepAll rules={roster.rules} foes={newcomers} />
      </div>
      <ul class="muster" aria-label="Preview">
        {listed.map((one) => (
          <li key={one.id}>
            <Summary one={one} among={listed} appraisal={roster.sheets[one.id]} />
          </li>
        ))}
      </ul>
      {!fitsAlone && <p class="faint">And {newcomers.length - listed.length} more.</p>}
    </>
  );
}
