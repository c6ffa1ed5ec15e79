import { GroupedSpecForm } from "../../../forms/SpecForm";
import { useEditor } from "../editorState";
import { SaveToLibraryButton } from "./SaveToLibrary";

/** `HouseRulesPanel` edits the draft's house rules. */
export function HouseRulesPanel() {
  const editor = useEditor();
  const catalog = editor.catalog.value;
  return (
    <>
      <h2>House rules</h2>
      <GroupedSpecForm
        specs={catalog.forms.house_rules}
        catalog={catalog}
        record={editor.draft.value.house_rules}
        set={(house_rules) => editor.change((draft) => ({ ...draft, house_rules }))}
      />
      <div class="chips">
        <SaveToLibraryButton kind="house_rules" />
      </div>
    </>
  );
}
