import { useState } from "preact/hooks";
import type { ThingEditorProps } from "../../forms/DefinitionEditor";
import type { Reference } from "../../model/definitions";
import { newDefinition, withDefinition } from "../../model/definitions";
import { overlayDefinitions } from "../../model/encounterDraft";
import type { Writing } from "./context";
import { WritingContext } from "./context";
import { EditorPanel } from "./EditorPanel";
import { SentenceForm } from "./SentenceForm";

const ROLES = { target: "whoever sets it off", me: "the trap" };

/** `ThingSentences` edits a thing on the map, such as a trap. A definition that it names opens in its place. */
export function ThingSentences({ access, book, sentence, record, set, armory }: ThingEditorProps) {
  const [opened, open] = useState<Reference | null>(null);
  const [help, explain] = useState("");
  const definitions = overlayDefinitions(book.catalog.definitions, armory?.own ?? {});
  if (armory && opened && definitions[opened[0]]?.[opened[1]]) {
    return (
      <div class="definition-editor">
        <button type="button" onClick={() => open(null)}>
          ← Back to {String(record.name ?? "where it is used")}
        </button>
        <EditorPanel access={access} opened={opened} {...armory} />
      </div>
    );
  }
  const [usual] = book.openings;
  const writing: Writing = {
    // With no sections, no menu offers to make a definition or to open one.
    book: armory ? book : { ...book, sections: {} },
    definitions,
    opening: usual && { ...usual, roles: { ...usual.roles, ...ROLES } },
    explain,
    open,
    create(section, name, use) {
      const [id, made] = newDefinition(definitions[section], name);
      armory?.set(withDefinition(armory.own, [section, id], made));
      use(id);
      // A new item is most likely a key, which needs no more than its name.
      if (section !== "items") open([section, id]);
    },
  };
  return (
    <WritingContext value={writing}>
      <div class="definition-editor of-thing">
        <SentenceForm whole sentence={sentence} record={record} set={set} />
        {help && <p class="faint">{help}</p>}
      </div>
    </WritingContext>
  );
}
