import type { ThingEditorProps } from "../../forms/DefinitionEditor";
import { ThingEditor } from "../../forms/DefinitionEditor";
import { humanize } from "../../lib/text";
import type { Entry, Thing } from "../../model/dungeon";
import { tilesOfThing, titleOfThing, withoutThing } from "../../model/dungeon";
import { ErrorMessage } from "../../ui/ErrorMessage";
import type { Phrasebook } from "../../wire/types";
import type { MapEditing } from "./editing";
import { ToolButton } from "./Palette";

interface Props {
  editing: MapEditing;
  thing: Thing;
  book: Phrasebook;
  fault: string | undefined;
  armory: ThingEditorProps["armory"];
}

const NAMED = ["traps", "chests", "rooms"];

/** `ThingPanel` edits the selected thing, in the sentences that the server makes from its type. */
export function ThingPanel({ editing, thing, book, fault, armory }: Props) {
  const { part, entry } = thing;
  const sentence = book.sentences[book.things[part] ?? ""];

  function set(changed: Entry) {
    // What is given a key is meant to be locked, and where a trap comes from is most likely near it.
    const lock = changed.key && !entry.key && (part === "doors" ? { state: "locked" } : { locked: true });
    const origin = changed.from && !entry.from && { from: entry.tiles?.[0] };
    editing.edit({ part, entry: { ...changed, ...(lock || {}), ...(origin || {}) } });
  }

  return (
    <section class="thing-panel" aria-label="The selected thing">
      <div class="chips">
        <button type="button" onClick={() => editing.select(null)}>
          ← All things
        </button>
        <h2>
          {titleOfThing(thing)} <small>at {tilesOfThing(thing)[0]?.join(", ")}</small>
        </h2>
      </div>
      <ErrorMessage text={fault ?? null} />
      {NAMED.includes(part) && <NameBox entry={entry} set={set} />}
      {part === "doors" && (
        <div class="segments">
          {["open", "closed", "locked"].map((state) => (
            <button
              type="button"
              key={state}
              aria-pressed={entry.state === state}
              onClick={() => set({ ...entry, state })}
            >
              {humanize(state)}
            </button>
          ))}
        </div>
      )}
      {sentence && <ThingEditor access={editing.access} record={entry} {...{ book, sentence, set, armory }} />}
      <div class="chips">
        {part === "traps" && <ToolButton editing={editing} tool="tiles" label="Change its tiles" />}
        <button type="button" onClick={() => editing.change((layout) => withoutThing(layout, thing))}>
          Remove {part === "doors" ? "the door" : "it"}
        </button>
      </div>
    </section>
  );
}

export function NameBox({ entry, set }: { entry: Entry; set(entry: Entry): void }) {
  return (
    <label class="rubric">
      <span>Name</span>
      <input
        type="text"
        maxLength={100}
        value={entry.name ?? ""}
        onInput={(event) => set({ ...entry, name: event.currentTarget.value || undefined })}
      />
    </label>
  );
}
