import { download } from "../../widgets/download";
import { spoken } from "../../widgets/words";
import type { RosterPreview } from "../../wire/types";
import { previewRoster, rosterTemplate } from "../api";
import { useDesk } from "../desk";
import { enlisted, type Newcomer, underRules } from "../draft";
import { bringRoster } from "../files";
import { FileButton } from "../forms/FileButton";
import { Summary } from "./Combatants";

export function Roster() {
  const desk = useDesk();
  const { rules } = desk.draft.value;
  const text = desk.cells.value;

  function read(cells: string) {
    desk.roster.value = null;
    desk.attempt("The roster cannot be used", async () => {
      desk.roster.value = await previewRoster(desk.key, desk.draft.value, { text: cells });
    });
  }

  function type({ currentTarget, inputType }: InputEvent & { currentTarget: HTMLTextAreaElement }) {
    desk.cells.value = currentTarget.value;
    desk.roster.value = null;
    if (inputType === "insertFromPaste") read(currentTarget.value);
  }

  const fetchTemplate = () =>
    desk.attempt("There is no template", async () => download(await rosterTemplate(desk.key, rules), `${rules}.csv`));

  return (
    <>
      <div class="rubric">
        <label for="cells">Paste cells from a spreadsheet, with their headings</label>
        <textarea id="cells" rows={6} placeholder={"Name\tTeam\tTemplate\tCount"} value={text} onInput={type} />
      </div>
      <div class="chips">
        <button type="button" disabled={!text.trim()} onClick={() => read(text)}>
          Preview
        </button>
        <FileButton accept=".csv,.tsv,.txt,.xlsx" take={(file) => bringRoster(desk, file)}>
          Bring a CSV or xlsx
        </FileButton>
        <button type="button" onClick={fetchTemplate}>
          Download a template
        </button>
      </div>
      {desk.roster.value && <Preview roster={desk.roster.value} />}
    </>
  );
}

function Preview({ roster }: { roster: RosterPreview }) {
  const desk = useDesk();
  const { rules, combatants } = desk.draft.value;
  const newcomers = roster.combatants as Newcomer[];

  function take(keeping: Newcomer[]) {
    desk.change((draft) => enlisted(underRules({ ...draft, combatants: keeping }, roster.rules), newcomers));
    desk.roster.value = null;
    desk.cells.value = "";
    desk.selected.value = null;
    desk.tab.value = "combatants";
  }

  return (
    <>
      <p role="status">
        <b>Preview.</b> Nothing has changed yet.
      </p>
      <ul class="remarks">
        {roster.rules !== rules && <li>Its columns are for {spoken(roster.rules)}, so the draft takes those rules.</li>}
        {roster.remarks.map((remark) => (
          <li key={remark}>{remark}</li>
        ))}
      </ul>
      <div class="chips">
        <button type="button" class="primary" onClick={() => take(combatants)}>
          Add {newcomers.length} to the encounter
        </button>
        {combatants.length > 0 && (
          <button type="button" onClick={() => take([])}>
            Replace everybody
          </button>
        )}
      </div>
      <ul class="muster" aria-label="Preview">
        {newcomers.map((one) => (
          <li key={one.id}>
            <Summary one={one} among={newcomers} appraisal={roster.sheets[one.id]} />
          </li>
        ))}
      </ul>
    </>
  );
}
