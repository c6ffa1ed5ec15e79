import { serverPath, staticPath } from "../../lib/serverPath";
import { rulesName } from "../../lib/text";
import { emptyDraft, hasRuleParts, underRules } from "../../model/encounterDraft";
import { Checkbox } from "../../ui/Checkbox";
import { FileButton } from "../../ui/FileButton";
import { SendButton } from "../../ui/SendButton";
import { beginFight, targetTable } from "./beginFight";
import { useEditor } from "./editorState";
import { exportEncounter, importFile } from "./importAndExport";

/** `EditorHeader` holds the draft's title and rule system, and the buttons that undo, load, save and open it. */
export function EditorHeader() {
  const editor = useEditor();
  const { title, rules, combatants, no_map = false } = editor.draft.value;

  function changeRules(to: string) {
    const hadRuleParts = hasRuleParts(editor.draft.value);
    editor.change((draft) => underRules(draft, to));
    if (hadRuleParts)
      editor.addNotice(`The combatants, armory and house rules are kept for when you go back to ${rulesName(rules)}.`);
  }

  return (
    <header>
      <a href={serverPath()} aria-label="Lobby">
        <img src={staticPath("icon.svg")} alt="" width="32" height="32" />
      </a>
      <h1 class="unseen">Prepare a fight</h1>
      <input
        type="text"
        aria-label="Title"
        placeholder="Untitled encounter"
        maxLength={100}
        value={title}
        onInput={({ currentTarget }) => editor.change((draft) => ({ ...draft, title: currentTarget.value }))}
      />
      <select aria-label="Rule system" value={rules} onChange={(event) => changeRules(event.currentTarget.value)}>
        {editor.catalogs.map((catalog) => (
          <option key={catalog.rules} value={catalog.rules}>
            {rulesName(catalog.rules)}
          </option>
        ))}
      </select>
      <Checkbox checked={no_map} set={(off) => editor.change((draft) => ({ ...draft, no_map: off }))}>
        No map
      </Checkbox>
      <div class="chips">
        <button
          type="button"
          data-repeats
          disabled={editor.past.value.length === 0}
          onClick={() => editor.undoOrRedo("back")}
        >
          Undo
        </button>
        <button
          type="button"
          data-repeats
          disabled={editor.future.value.length === 0}
          onClick={() => editor.undoOrRedo("forth")}
        >
          Redo
        </button>
        <button type="button" onClick={() => editor.replace(() => emptyDraft(rules), "a new draft")}>
          New
        </button>
        <FileButton accept=".toml,.json" take={(file) => importFile(editor, file)}>
          Load
        </FileButton>
        <SendButton send={() => exportEncounter(editor)}>Save</SendButton>
      </div>
      <SendButton class="primary" disabled={combatants.length === 0} send={() => beginFight(editor, targetTable)}>
        {targetTable ? "Begin at the table" : "Open the table"}
      </SendButton>
    </header>
  );
}
