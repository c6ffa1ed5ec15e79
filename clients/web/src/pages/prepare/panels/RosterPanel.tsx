import { signal } from "@preact/signals";
import { useEffect, useId, useState } from "preact/hooks";
import { previewRoster, rosterTemplate } from "../../../api/preparing";
import { download } from "../../../lib/download";
import { rulesName } from "../../../lib/text";
import type { DraftCombatant, EncounterDraft } from "../../../model/encounterDraft";
import { MOST_COMBATANTS, underRules, withCombatantsAdded } from "../../../model/encounterDraft";
import { ErrorMessage } from "../../../ui/ErrorMessage";
import { FileButton } from "../../../ui/FileButton";
import type { RosterChoices, RosterLayout, RosterPreview } from "../../../wire/types";
import { useEditor } from "../editorState";
import { importRoster } from "../importAndExport";
import { CombatantSummary } from "./CombatantsPanel";
import { SaveFoesButton } from "./SaveToLibrary";

type Source = { text: string } | { name: string; file: string };

/** The pasted cells that are previewed. Like the GM's choices, they outlast a visit to the armory. */
const pasted = signal<{ text: string } | null>(null);
/** What the GM has said of the columns, and of which file. Cells keep their choices while they are corrected. */
const columnChoices = signal<{ file: Source | null; choices: RosterChoices } | null>(null);

/** `RosterPanel` imports combatants from pasted cells or a spreadsheet, with a preview. */
export function RosterPanel() {
  const editor = useEditor();
  const { rules } = editor.draft.value;
  const [text, file] = [editor.cells.value, editor.rosterFile.value];
  const source = file ?? pasted.value;

  function read(cells: string) {
    editor.rosterFile.value = null;
    pasted.value = { text: cells };
  }

  function type({ currentTarget, inputType }: InputEvent & { currentTarget: HTMLTextAreaElement }) {
    editor.cells.value = currentTarget.value;
    pasted.value = null;
    if (inputType !== "insertFromPaste") return;
    columnChoices.value = null;
    read(currentTarget.value);
  }

  const fetchTemplate = () =>
    editor.attempt("There is no template", async () =>
      download(await rosterTemplate(editor.key, rules), `${rules}.csv`),
    );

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
        <FileButton accept=".csv,.tsv,.tab,.txt,.xlsx,.xlsm" take={(file) => importRoster(editor, file)}>
          Bring a CSV or xlsx
        </FileButton>
        <button type="button" onClick={fetchTemplate}>
          Download a template
        </button>
      </div>
      {source && <RosterImport key={source} source={source} />}
    </>
  );
}

/** What the server makes of a roster. It asks again when the GM's choices or the draft's armory change. */
function RosterImport({ source }: { source: Source }) {
  const editor = useEditor();
  const draft = editor.draft.value;
  const file = "file" in source ? source : null;
  const choices = columnChoices.value?.file === file ? columnChoices.value.choices : undefined;
  const [answer, setAnswer] = useState<{ roster?: RosterPreview; fault?: string | null; choices?: RosterChoices }>();
  const [columnsShown, showColumns] = useState(false);

  useEffect(() => {
    let wanted = true;
    const cells = "file" in source ? { file: source.file } : source;
    previewRoster(editor.key, draft, { ...cells, choices: choices ?? {} }).then(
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
    (file ? editor.rosterFile : pasted).value = null;
    columnChoices.value = null;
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
          <ColumnMapping
            layout={roster.layout}
            choices={choices ?? {}}
            choose={(choices) => {
              columnChoices.value = { file, choices };
            }}
          />
        </details>
      )}
      <ErrorMessage text={answer?.fault && `${file?.name ?? "The roster"} cannot be used: ${answer.fault}`} />
      {roster && !answer.fault && current && (
        <ImportedCombatants
          roster={roster}
          taken={() => {
            if (!file) editor.cells.value = "";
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

function ColumnMapping({ layout, choices, choose }: ColumnsProps) {
  const { rules, worksheets, header_row, top_rows, columns, fields } = layout;

  /** A field is held by one column, so another that the GM had given it is no longer read. */
  function assign(letters: string, field: string) {
    const others = Object.entries(choices.columns ?? {}).map(([other, held]) => [other, held === field ? "" : held]);
    choose({ ...choices, rules, header_row, columns: { ...Object.fromEntries(others), [letters]: field } });
  }

  return (
    <div class="roster-columns">
      {worksheets.length > 1 && (
        <LabeledSelect
          label="Worksheet"
          value={choices.worksheet ?? worksheets[0] ?? ""}
          options={worksheets.map((title) => [title, title])}
          set={(worksheet) => choose({ worksheet })}
        />
      )}
      <LabeledSelect
        label="Headings are in"
        note={top_rows.find(([row]) => row === header_row)?.[1]}
        value={`${choices.header_row ?? header_row}`}
        options={[...top_rows.map(([row, words]): Option => [`${row}`, `Row ${row}: ${words}`]), ["0", "No row"]]}
        set={(row) => choose({ ...choices, header_row: Number(row) })}
      />
      {columns.map(({ letters, heading, sample, field }) => (
        <LabeledSelect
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

function LabeledSelect(props: {
  label: string;
  note?: string;
  value: string;
  options: Option[];
  set(value: string): void;
}) {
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

function ImportedCombatants({ roster, taken }: { roster: RosterPreview; taken(): void }) {
  const editor = useEditor();
  const { rules, combatants } = editor.draft.value;
  const added = roster.combatants as DraftCombatant[];
  const listed = added.slice(0, MOST_COMBATANTS);
  const fitsAlone = added.length <= MOST_COMBATANTS;
  const fits = combatants.length + added.length <= MOST_COMBATANTS;
  const joined = (draft: EncounterDraft) => withCombatantsAdded(underRules(draft, roster.rules), added);

  function take(replacing: boolean) {
    if (replacing) editor.replace((draft) => joined({ ...draft, combatants: [] }), "replacing everybody");
    else editor.change(joined);
    taken();
    editor.selected.value = null;
    editor.tab.value = "combatants";
  }

  return (
    <>
      <ul class="remarks">
        {roster.rules !== rules && (
          <li>Its columns are for the rules {rulesName(roster.rules)}, so it is read for those.</li>
        )}
        {fitsAlone && !fits && <li>With those who are in it, the encounter would have over {MOST_COMBATANTS}.</li>}
        {roster.remarks.map((remark) => (
          <li key={remark}>{remark}</li>
        ))}
      </ul>
      <div class="chips">
        {fits && (
          <button type="button" class="primary" onClick={() => take(false)}>
            Add {added.length} to the encounter
          </button>
        )}
        {fitsAlone && combatants.length > 0 && (
          <button type="button" onClick={() => take(true)}>
            Replace everybody
          </button>
        )}
        <SaveFoesButton rules={roster.rules} foes={added} />
      </div>
      <ul class="muster" aria-label="Preview">
        {listed.map((one) => (
          <li key={one.id}>
            <CombatantSummary one={one} among={listed} review={roster.sheets[one.id]} />
          </li>
        ))}
      </ul>
      {!fitsAlone && <p class="faint">And {added.length - listed.length} more.</p>}
    </>
  );
}
