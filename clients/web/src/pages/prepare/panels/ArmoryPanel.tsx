import { DefinitionEditor } from "../../../forms/DefinitionEditor";
import type { JsonObject } from "../../../lib/json";
import { without } from "../../../lib/json";
import { humanize } from "../../../lib/text";
import type { Reference } from "../../../model/definitions";
import { listed, newDefinition, withDefinition } from "../../../model/definitions";
import type { Definitions } from "../../../model/encounterDraft";
import { nameOf, titleOf, withCombatant } from "../../../model/encounterDraft";
import { AddWordInput } from "../../../ui/AddWordInput";
import { Checkbox } from "../../../ui/Checkbox";
import { useEditor } from "../editorState";
import { SaveToLibraryButton } from "./SaveToLibrary";

/** `ArmoryPanel` edits the weapons, abilities, conditions and whatever else the rules let an encounter define. */
export function ArmoryPanel() {
  const editor = useEditor();
  const catalog = editor.catalog.value;
  const sections = Object.keys(catalog.definitions).filter((section) => section !== "sheets");
  const [section = sections[0] ?? "", id] = editor.opened.value;
  const setOpen = (opened: [string, string?]) => {
    editor.opened.value = opened;
  };
  const available = editor.definitions.value[section] ?? {};
  const { definitions, rules } = editor.draft.value;
  const own = definitions[section] ?? {};
  const setDefinitions = (changed: Definitions) => editor.change((draft) => ({ ...draft, definitions: changed }));

  function add(name: string, like?: JsonObject) {
    const [key, made] = newDefinition(available, name, like);
    setDefinitions(withDefinition(definitions, [section, key], made));
    setOpen([section, key]);
  }

  const opened = id && available[id];
  if (opened) {
    return (
      <>
        <div class="chips">
          <button type="button" onClick={() => setOpen([section])}>
            ← All {section}
          </button>
          <h2>{titleOf(opened, id)}</h2>
        </div>
        <DefinitionEditor
          access={{ key: editor.key, rules }}
          own={definitions}
          opened={[section, id]}
          set={setDefinitions}
        />
        <WhoHasIt reference={[section, id]} />
        <AddWordInput label="Name of a copy" add={(name) => add(name, opened)} />
        <div class="chips">
          <SaveToLibraryButton key={id} kind="definition" definition={[section, id]} />
          {own[id] && (
            <button type="button" onClick={() => setDefinitions({ ...definitions, [section]: without(own, id) })}>
              {catalog.definitions[section]?.[id] ? "Restore the starter set’s" : "Delete it"}
            </button>
          )}
        </div>
      </>
    );
  }
  return (
    <>
      <div class="chips">
        {sections.map((one) => (
          <button type="button" key={one} aria-pressed={one === section} onClick={() => setOpen([one])}>
            {humanize(one)}
          </button>
        ))}
      </div>
      <AddWordInput label="Name of a new one" add={add} />
      {Object.entries({
        "This encounter’s own": Object.keys(own),
        "The starter set": Object.keys(available).filter((key) => !Object.hasOwn(own, key)),
      }).map(
        ([heading, keys]) =>
          keys.length > 0 && (
            <div class="passage" key={heading}>
              <h3>{heading}</h3>
              <div class="chips">
                {keys.sort().map((key) => (
                  <button type="button" key={key} onClick={() => setOpen([section, key])}>
                    {titleOf(available[key] ?? {}, key)}
                  </button>
                ))}
              </div>
            </div>
          ),
      )}
    </>
  );
}

/** A tick for each combatant, which puts a definition in the first list of its sheet that takes such things. */
function WhoHasIt({ reference: [section, id] }: { reference: Reference }) {
  const editor = useEditor();
  const { combatants } = editor.draft.value;
  const list = editor.catalog.value.forms.sheets?.find(
    (one) => one.holds === "list" && one.sections?.includes(section),
  );
  if (!list || combatants.length === 0) return null;
  return (
    <fieldset class="rubric">
      <legend>Who has it, under “{list.label}”</legend>
      <div class="chips ticks">
        {combatants.map((one) => {
          const had = listed(one[list.name]);
          const tick = (has: boolean) => (has ? [...had, id] : had.filter((other) => other !== id));
          return (
            <Checkbox
              key={one.id}
              checked={had.includes(id)}
              set={(has) => editor.change((draft) => withCombatant(draft, { ...one, [list.name]: tick(has) }))}
            >
              {nameOf(one, one.id)}
            </Checkbox>
          );
        })}
      </div>
    </fieldset>
  );
}
