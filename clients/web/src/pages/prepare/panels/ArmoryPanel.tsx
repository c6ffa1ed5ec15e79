import { SpecForm } from "../../../forms/SpecForm";
import type { JsonObject } from "../../../lib/json";
import { without } from "../../../lib/json";
import { humanize } from "../../../lib/text";
import { firstFree, slug, titleOf } from "../../../model/encounterDraft";
import { AddWordInput } from "../../../ui/AddWordInput";
import { useEditor } from "../editorState";

/** `ArmoryPanel` edits the weapons, items and whatever else the rules let an encounter define. */
export function ArmoryPanel() {
  const editor = useEditor();
  const catalog = editor.catalog.value;
  const sections = Object.keys(catalog.definitions).filter((section) => section !== "sheets");
  const [section = sections[0] ?? "", id] = editor.opened.value;
  const setOpen = (opened: [string, string?]) => {
    editor.opened.value = opened;
  };
  const available = editor.definitions.value[section] ?? {};
  const own = editor.draft.value.definitions[section] ?? {};
  const setOwn = (changed: Record<string, JsonObject>) =>
    editor.change((draft) => ({ ...draft, definitions: { ...draft.definitions, [section]: changed } }));

  function add(name: string, like: JsonObject = {}) {
    const stem = slug(name) || "new";
    const taken = (key: string) => Object.hasOwn(available, key);
    const key = taken(stem) ? `${stem}_${firstFree(2, (number) => taken(`${stem}_${number}`))}` : stem;
    setOwn({ ...own, [key]: { ...like, name, variant_of: taken(stem) ? stem : undefined } });
    setOpen([section, key]);
  }

  const opened = id && available[id];
  if (opened) {
    const fault = editor.review.value.faults.find(({ definition }) => String(definition) === String([section, id]));
    return (
      <>
        <div class="chips">
          <button type="button" onClick={() => setOpen([section])}>
            ← All {section}
          </button>
          <h2>{titleOf(opened, id)}</h2>
        </div>
        <SpecForm
          key={id}
          specs={catalog.forms[section]}
          catalog={catalog}
          record={opened}
          set={(changed) => setOwn({ ...own, [id]: changed })}
        />
        {fault && <p class="problem">{fault.text}</p>}
        <AddWordInput label="Name of a copy" add={(name) => add(name, opened)} />
        {own[id] && (
          <button type="button" onClick={() => setOwn(without(own, id))}>
            {catalog.definitions[section]?.[id] ? "Restore the starter set’s" : "Delete it"}
          </button>
        )}
      </>
    );
  }
  return (
    <>
      <div class="segments">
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
