/** An encounter in the making, and the ways in which its combatants and definitions change. */
import type { Tile } from "../map/tiles";
import type { Preparation } from "../wire/types";
import type { Drawing } from "./drafting/drawing";

export type Raw = Record<string, unknown>;
type Definitions = Preparation["definitions"];
export type Newcomer = Raw & { id: string; name?: string; side?: string; at?: Tile; size?: number; picture?: string };

export interface Draft extends Omit<Preparation, "map" | "combatants"> {
  map: Drawing;
  combatants: Newcomer[];
}

export function blankDraft(rules: string): Draft {
  return { title: "", rules, map: { width: 20, height: 14 }, house_rules: {}, definitions: {}, combatants: [] };
}

/** Sheets and definitions mean nothing under other rules. */
export function underRules(draft: Draft, rules: string): Draft {
  return rules === draft.rules ? draft : { ...blankDraft(rules), title: draft.title, map: draft.map };
}

export function without<Value>(record: Record<string, Value>, key: string): Record<string, Value> {
  return Object.fromEntries(Object.entries(record).filter(([other]) => other !== key));
}

export function unplaced(one: Newcomer): Newcomer {
  return { ...one, at: undefined };
}

export function withMap(draft: Draft, map: Drawing): Draft {
  return { ...draft, map, combatants: draft.combatants.map(unplaced) };
}

export function withCombatant(draft: Draft, changed: Newcomer): Draft {
  return { ...draft, combatants: draft.combatants.map((one) => (one.id === changed.id ? changed : one)) };
}

export function overlaid(under: Definitions, over: Definitions): Definitions {
  const sections = Object.keys({ ...under, ...over });
  return Object.fromEntries(sections.map((section) => [section, { ...under[section], ...over[section] }]));
}

export function nameOf(one: { name?: unknown }, id: string): string {
  return String(one.name || id);
}

export function slug(name: string): string {
  const plain = name.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  return (plain.match(/[\p{L}\p{N}]+/gu) ?? []).join("_").slice(0, 56);
}

/** Copies are numbered on from those that the draft has, and so is anybody whose id is taken. */
export function enlisted(draft: Draft, newcomers: Newcomer[], copies = 1): Draft {
  const combatants = [...draft.combatants];
  const taken = (id: string) => combatants.some((one) => one.id === id);
  for (const one of newcomers.flatMap((one) => Array<Newcomer>(copies).fill(one))) {
    const stem = one.id.replace(/_\d+$/, "").slice(0, 56);
    if (copies === 1 && !taken(one.id) && !(stem === one.id && taken(`${stem}_1`))) {
      combatants.push(one);
      continue;
    }
    let number = taken(stem) ? 2 : 1;
    while (taken(`${stem}_${number}`)) number++;
    const name = nameOf(one, stem).replace(/ \d+$/, "").slice(0, 95);
    combatants.push({ ...unplaced(one), id: `${stem}_${number}`, name: `${name} ${number}` });
  }
  return { ...draft, combatants };
}

export function picturesOf({ map, combatants, definitions }: Draft): string[] {
  const sheets = [...combatants, ...Object.values(definitions.sheets ?? {})];
  return [map.picture?.source, ...sheets.map((one) => one.picture)].filter((digest) => typeof digest === "string");
}
