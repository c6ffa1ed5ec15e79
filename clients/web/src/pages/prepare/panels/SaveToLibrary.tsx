/** The buttons that put things in the library. */

import { useState } from "preact/hooks";
import type { IfTaken } from "../../../api/preparing";
import { saveFoes, saveToLibrary } from "../../../api/preparing";
import { unlessNameIsTaken } from "../../../forms/unlessNameIsTaken";
import { focusOnce } from "../../../lib/focusOnce";
import { humanize, rulesName } from "../../../lib/text";
import type { Reference } from "../../../model/definitions";
import type { DraftCombatant } from "../../../model/encounterDraft";
import { nameOf, underRules } from "../../../model/encounterDraft";
import { SendButton } from "../../../ui/SendButton";
import type { LibraryItem } from "../../../wire/types";
import type { EditorState } from "../editorState";
import { useEditor } from "../editorState";

/** Sends, and if the library has something else by that name, asks what to do. `send` gives the words of success. */
function saveOrAsk(editor: EditorState, send: (ifTaken: IfTaken) => Promise<string>): Promise<void> {
  return editor.attempt("That cannot be kept", async () => {
    const done = await unlessNameIsTaken(send);
    editor.libraryChanges.value++;
    return done;
  });
}

const WITHOUT_THINGS = "A map is kept without its traps and chests. To keep those too, keep the encounter.";

interface Props {
  kind: LibraryItem["kind"];
  foe?: DraftCombatant;
  definition?: Reference;
}

/** Asks for a name, and keeps a part of the draft under it. */
export function SaveToLibraryButton({ kind, foe, definition }: Props) {
  const editor = useEditor();
  const [name, setName] = useState<string | null>(null);
  const kept = definition && editor.definitions.value[definition[0]]?.[definition[1]];
  const usual = foe
    ? nameOf(foe, foe.id).replace(/ \d{1,2}$/, "")
    : kept
      ? humanize(nameOf(kept, definition[1]))
      : editor.draft.value.title;

  function submit(event: Event) {
    event.preventDefault();
    if (editor.busy.value) return;
    saveOrAsk(editor, async (ifTaken) => {
      const item = await saveToLibrary(
        editor.key,
        kind,
        name ?? "",
        { ...editor.withPictures, ...(foe && { combatants: [foe] }) },
        ifTaken,
        definition,
      );
      setName(null);
      const { traps = [], chests = [] } = editor.draft.value.dungeon ?? {};
      const leftOut = kind === "map" && traps.length + chests.length > 0;
      return `${item.name} is in the library.${leftOut ? ` ${WITHOUT_THINGS}` : ""}`;
    });
  }

  if (name === null) {
    return (
      <button type="button" onClick={() => setName(usual)}>
        Keep in the library
      </button>
    );
  }
  return (
    <form class="write-in" onSubmit={submit}>
      <input
        type="text"
        aria-label="Name in the library"
        placeholder="A name"
        required
        pattern=".*\S.*"
        maxLength={100}
        value={name}
        ref={focusOnce}
        onInput={(event) => setName(event.currentTarget.value)}
      />
      <button type="submit" class="primary" aria-busy={editor.busy.value}>
        Keep
      </button>
    </form>
  );
}

/** Keeps each of these sheets, which are written for these rules, as a foe under its own name. */
export function SaveFoesButton({ rules, foes }: { rules: string; foes: DraftCombatant[] }) {
  const editor = useEditor();
  const send = () =>
    saveOrAsk(editor, async (ifTaken) => {
      const item = await saveFoes(editor.key, underRules(editor.withPictures, rules), foes, ifTaken);
      const elsewhere = rules === editor.draft.value.rules ? "" : `, for the rules ${rulesName(rules)}`;
      return `${item.length === 1 ? `${item[0]?.name} is` : `All ${item.length} are`} in the library${elsewhere}.`;
    });
  return <SendButton send={send}>Keep all {foes.length} in the library</SendButton>;
}
