import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Reference } from "../../model/definitions";
import type { Definitions } from "../../model/encounterDraft";
import { titleOf } from "../../model/encounterDraft";
import type { Blank, Choice, Opening, Phrasebook } from "../../wire/types";

/** What every control of the editor can ask for. */
export interface Writing {
  book: Phrasebook;
  /** Those that are being written, over those that the server knows. */
  definitions: Definitions;
  opening: Opening | undefined;
  /** Shows a line of help. */
  explain(text: string): void;
  /** Opens another definition, with a way back. */
  open(reference: Reference): void;
  /** Makes a definition with this name, has `use` put its id where it is wanted, and opens it. */
  create(section: string, name: string, use: (id: string) => void): void;
}

export const WritingContext = createContext<Writing | null>(null);

export function useWriting(): Writing {
  const writing = useContext(WritingContext);
  if (!writing) throw new Error("This belongs in the editor.");
  return writing;
}

/** A text of the phrasebook's, with each role called what the chosen opening calls it. */
export function worded({ opening }: Writing, text = ""): string {
  return text.replace(/<(\w+)>/g, (_, role) => opening?.roles[role] ?? role);
}

/** All that a blank offers: its own choices, its menu's and the definitions of its sections. */
export function choicesFor(writing: Writing, blank: Pick<Blank, "choices" | "menu" | "sections">): Choice[] {
  const defined = (blank.sections ?? [])
    .flatMap((section) => Object.entries(writing.definitions[section] ?? {}))
    .map(([value, one]) => ({ value, label: titleOf(one, value) }))
    .sort((one, other) => one.label.localeCompare(other.label));
  const given = [...(blank.choices ?? []), ...(writing.book.menus[blank.menu ?? ""] ?? [])]
    .filter(({ value }) => !defined.some((one) => one.value === value))
    .map(({ value, label }) => ({ value, label: worded(writing, label) }));
  return [...given, ...defined];
}
