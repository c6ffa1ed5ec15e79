import type { EditorAccess } from "../api/editor";
import type { JsonObject } from "../lib/json";
import type { Reference } from "../model/definitions";
import type { Definitions } from "../model/encounterDraft";
import { Bundle } from "../ui/Bundle";
import type { Phrasebook, Sentence } from "../wire/types";

export interface DefinitionEditorProps {
  access: EditorAccess;
  /** The definitions that are being written. They count over those that the server knows. */
  own: Definitions;
  /** The one that is open, which is among either. The editor adds to `own` any other that it is asked to make. */
  opened: Reference;
  set(own: Definitions): void;
}

export interface ThingEditorProps {
  access: EditorAccess;
  book: Phrasebook;
  sentence: Sentence;
  record: JsonObject;
  set(record: JsonObject): void;
  /** With this, it can make and open the definitions that it names. */
  armory?: Pick<DefinitionEditorProps, "own" | "set">;
}

/** `DefinitionEditor` edits an ability, a spell, a condition or a piece of gear. Its code is in `src/editor.tsx`. */
export const DefinitionEditor = (props: DefinitionEditorProps) => <Bundle name="editor" props={props} />;

/** `ThingEditor` edits a thing on the map, such as a trap or a chest, with the same controls. */
export const ThingEditor = (props: ThingEditorProps) => <Bundle name="editor" props={props} />;
