/** A character as the dialog holds it: the keys of its sheet, with its own `definitions` as one more. */

import type { JsonObject } from "../../lib/json";
import { without } from "../../lib/json";
import type { Reference } from "../../model/definitions";
import { listed, withDefinition } from "../../model/definitions";
import type { Definitions } from "../../model/encounterDraft";
import { overlayDefinitions } from "../../model/encounterDraft";
import type { Catalog, CharacterDraft } from "../../wire/types";

export const ownOf = (character: JsonObject) => (character.definitions ?? {}) as Definitions;

export const draftOf = (character: JsonObject): CharacterDraft => ({
  sheet: without(character, "definitions"),
  definitions: ownOf(character),
});

/** The table's catalog, with the character's own definitions over the table's. */
export const catalogFor = (catalog: Catalog, character: JsonObject): Catalog => ({
  ...catalog,
  definitions: overlayDefinitions(catalog.definitions, ownOf(character)),
});

export function withOwn(character: JsonObject, own: Definitions = {}): JsonObject {
  const filled = Object.entries(own).filter(([, byId]) => Object.keys(byId).length > 0);
  return filled.length > 0
    ? { ...character, definitions: Object.fromEntries(filled) }
    : without(character, "definitions");
}

/** A file's character in place of this one. What the form does not ask for stays, and so may the portrait. */
export function loadedOver(catalog: Catalog, character: JsonObject, file: CharacterDraft): JsonObject {
  const asked = new Set(catalog.forms.sheets?.map(({ name }) => name));
  const kept = Object.entries(character).filter(([key]) => !asked.has(key));
  return withOwn({ ...Object.fromEntries(kept), ...file.sheet }, file.definitions);
}

const fieldsFor = (catalog: Catalog, section: string) =>
  (catalog.forms.sheets ?? []).filter(({ sections }) => sections?.includes(section));

/** The sections that a character can have its own of. Any other serves everybody, and is the GM's. */
export const ownSections = (catalog: Catalog) =>
  Object.keys(catalog.definitions).filter((section) => section === "sheets" || fieldsFor(catalog, section).length > 0);

/** The ids of a section of the table's that the sheet names, each once. */
export function namedOn(catalog: Catalog, character: JsonObject, section: string): string[] {
  const ids = fieldsFor(catalog, section).flatMap(({ name }) => listed(character[name]).map(String));
  return [...new Set(ids)].filter((id) => Object.hasOwn(catalog.definitions[section] ?? {}, id));
}

/** The character with a new definition, which goes in the first place for it if that is empty, or else in a list. */
export function withNew(catalog: Catalog, character: JsonObject, reference: Reference, made: JsonObject): JsonObject {
  const [section, id] = reference;
  const fields = fieldsFor(catalog, section);
  const single = fields.find(({ holds = "one" }) => holds === "one");
  const list = fields.find(({ holds }) => holds === "list");
  const placed =
    single && !(list && character[single.name])
      ? { [single.name]: id }
      : list && { [list.name]: [...listed(character[list.name]), id] };
  return withOwn({ ...character, ...placed }, withDefinition(ownOf(character), reference, made));
}

/** The character without one of its own definitions. The sheet goes on naming it only if the table has that id. */
export function withoutOwn(catalog: Catalog, character: JsonObject, [section, id]: Reference): JsonObject {
  const own = ownOf(character);
  let left = withOwn(character, { ...own, [section]: without(own[section] ?? {}, id) as Definitions[string] });
  if (Object.hasOwn(catalog.definitions[section] ?? {}, id)) return left;
  for (const { name } of fieldsFor(catalog, section)) {
    const value = left[name];
    if (Array.isArray(value)) left = { ...left, [name]: value.filter((it) => it !== id) };
    else if (value === id) left = without(left, name);
  }
  return left;
}
