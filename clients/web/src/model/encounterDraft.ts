/** The encounter draft, and the edits to its combatants and definitions. Each edit returns a new draft. */

import type { JsonObject } from "../lib/json";
import { without } from "../lib/json";
import { humanize } from "../lib/text";
import type { Preparation } from "../wire/types";
import { PARTY, sideClass } from "./combatants";
import type { Dungeon, Layout } from "./dungeon";
import { onGrid, withOtherMap } from "./dungeon";
import type { MapDrawing } from "./mapDrawing";
import type { Tile } from "./tiles";

export type Definitions = Preparation["definitions"];
export type DraftCombatant = JsonObject & {
  id: string;
  name?: string;
  side?: string;
  at?: Tile;
  size?: number;
  picture?: string;
};

/** `EncounterDraft` is the encounter that the preparation page edits. Its field names are a stored format. */
export interface EncounterDraft extends Omit<Preparation, "map" | "combatants" | "dungeon"> {
  map: MapDrawing;
  dungeon?: Dungeon;
  combatants: DraftCombatant[];
  /** By id, the tiles that the server chose for those who had none. */
  placed?: Record<string, Tile>;
  /** By rule system, what the draft had while it was under those rules. */
  shelved?: Record<string, Pick<EncounterDraft, "combatants" | "definitions" | "house_rules">>;
}

export const MOST_COMBATANTS = 200;

/** Words that the rules use, which no combatant can have as an id. */
const RESERVED_IDS = ["gm", "spectator", "anyone", "enemies"];

export function emptyDraft(rules: string): EncounterDraft {
  return { title: "", rules, map: { width: 20, height: 14 }, house_rules: {}, definitions: {}, combatants: [] };
}

/** The draft without what only this browser keeps. */
export function asSent({ placed, shelved, map: { outside, ...map }, ...draft }: EncounterDraft): EncounterDraft {
  return { ...draft, map, dungeon: onGrid({ ...draft, map }) };
}

/** Changes the rule system. Sheets, definitions and house rules are shelved until their own system comes back. */
export function underRules(draft: EncounterDraft, rules: string): EncounterDraft {
  if (rules === draft.rules) return draft;
  const { combatants, definitions, house_rules, shelved = {} } = draft;
  return {
    ...draft,
    rules,
    ...(shelved[rules] ?? { combatants: [], definitions: {}, house_rules: {} }),
    shelved: { ...without(shelved, rules), [draft.rules]: { combatants, definitions, house_rules } },
  };
}

/** Whether it has any combatant, definition or house rule. */
export function hasRuleParts({ combatants, definitions, house_rules }: EncounterDraft): boolean {
  return [combatants, house_rules, ...Object.values(definitions)].some((part) => Object.keys(part).length > 0);
}

export function unplaced(one: DraftCombatant): DraftCombatant {
  return { ...one, at: undefined };
}

/**
 * Replaces the map, and switches it on. Combatants who were placed by hand keep their tiles, and the server places the
 * others again.
 */
export function withMap(draft: EncounterDraft, brought: Layout): EncounterDraft {
  const byChance = (one: DraftCombatant) => String(one.at) === String(draft.placed?.[one.id]);
  return {
    ...withOtherMap(draft, brought),
    no_map: false,
    combatants: draft.combatants.map((one) => (byChance(one) ? unplaced(one) : one)),
  };
}

export function withCombatant(draft: EncounterDraft, changed: DraftCombatant): EncounterDraft {
  return { ...draft, combatants: draft.combatants.map((one) => (one.id === changed.id ? changed : one)) };
}

export function overlayDefinitions(under: Definitions, over: Definitions): Definitions {
  const sections = Object.keys({ ...under, ...over });
  return Object.fromEntries(sections.map((section) => [section, { ...under[section], ...over[section] }]));
}

/** The templates among some definitions, each as a combatant who could be added. */
export function templatesIn({ sheets = {} }: Definitions): DraftCombatant[] {
  return Object.entries(sheets).map(([id, sheet]) => ({ name: humanize(id), side: "foes", ...sheet, id }));
}

export function nameOf(one: { name?: unknown }, id: string): string {
  return String(one.name || id);
}

export function slug(name: string): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).join("_").slice(0, 56);
}

/** A definition's name in a list, where a variant would otherwise read the same as its original. */
export function titleOf(definition: JsonObject, id: string): string {
  return humanize(nameOf(definition, id)) + (definition.variant_of ? ` (${id.split("_").at(-1)})` : "");
}

/** The first number from `least` on that is not `taken`. */
export function firstFree(least: number, taken: (number: number) => boolean): number {
  let number = least;
  while (taken(number)) number++;
  return number;
}

/** Makes an unplaced copy. A hero's gets a random id, since a table knows its heroes by their ids. */
export function asNewCombatant(one: DraftCombatant): DraftCombatant {
  if (one.side !== PARTY) return unplaced(one);
  const letters = Array.from(crypto.getRandomValues(new Uint8Array(5)), (byte) => 97 + (byte % 26));
  return { ...unplaced(one), id: `${slug(nameOf(one, one.id))}_${String.fromCharCode(...letters)}` };
}

/**
 * `withCombatantsAdded` adds combatants to a draft. Each keeps its id, its name and its tile, as far as they are free.
 * Several copies are numbered.
 */
export function withCombatantsAdded(draft: EncounterDraft, added: DraftCombatant[], copies = 1): EncounterDraft {
  const combatants = [...draft.combatants];
  const ids = new Set([...RESERVED_IDS, ...combatants.map(({ id }) => id)]);
  const names = new Set(combatants.map((one) => nameOf(one, one.id)));
  const tiles = new Set(combatants.map(({ at }) => String(at)));
  for (const one of added.flatMap((one) => Array<DraftCombatant>(copies).fill(one))) {
    let [id, name] = [one.id, nameOf(one, one.id)];
    let number = 2;
    if (copies > 1 || names.has(name)) {
      // Another "Guard 7" is "Guard 8", but several of "Unit 731" keep that much of their name.
      const [, stem = name.slice(0, 95), last = 0] = (names.has(name) && name.match(/^(.{1,95}) (\d{1,3})$/)) || [];
      number = firstFree(Math.max(+last + 1, names.has(stem) ? 2 : 1), (it) => names.has(`${stem} ${it}`));
      name = `${stem} ${number}`;
    }
    if (copies > 1 || ids.has(id)) {
      const stem = id.replace(/_\d+$/, "").slice(0, 56);
      id = `${stem}_${firstFree(number, (it) => ids.has(`${stem}_${it}`))}`;
    }
    const called = id === one.id && name === nameOf(one, id) ? one : { ...one, id, name };
    combatants.push(tiles.has(String(one.at)) ? unplaced(called) : called);
    ids.add(id);
    names.add(name);
    tiles.add(String(one.at));
  }
  return { ...draft, combatants };
}

/** A table's party in place of the draft's stand-ins, and of its own sheets for the same heroes. Other heroes stay. */
export function withParty(draft: EncounterDraft, party: DraftCombatant[]): EncounterDraft {
  const ids = new Set(party.map(({ id }) => id));
  const leaving = draft.combatants.filter((one) => one.side === PARTY && (one.stand_in || ids.has(one.id)));
  const places = leaving.filter(({ id }) => !ids.has(id)).map(({ at }) => at);
  const combatants = party.map((one) => {
    const {
      at = places.shift(),
      initiative,
      hidden,
    } = leaving.find(({ id }) => id === one.id) ?? ({} as DraftCombatant);
    return { ...one, at, initiative, hidden };
  });
  const others = draft.combatants.filter((one) => !leaving.includes(one));
  const clashing = others.filter(({ id }) => ids.has(id));
  return withCombatantsAdded(
    { ...draft, combatants: [...combatants, ...others.filter(({ id }) => !ids.has(id))] },
    clashing,
  );
}

export function picturesOf({ map, combatants, definitions }: EncounterDraft): string[] {
  const sheets = [...combatants, ...Object.values(definitions.sheets ?? {})];
  return [map.picture?.source, ...sheets.map((one) => one.picture)].filter((digest) => typeof digest === "string");
}

/** Lists the draft's pictures, and those of what it has shelved under other rules. */
export function everyPictureOf(draft: EncounterDraft): string[] {
  return [{}, ...Object.values(draft.shelved ?? {})].flatMap((parts) => picturesOf({ ...draft, ...parts }));
}

export function draftSideClass({ combatants }: Pick<EncounterDraft, "combatants">, side = ""): string {
  const tokens = Object.fromEntries(combatants.map((one) => [one.id, { side: one.side ?? "" }]));
  return sideClass({ tokens }, side);
}
