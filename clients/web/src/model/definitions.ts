/** Edits to a set of definitions, and to the plain data of one. Each returns new data. */

import type { JsonObject } from "../lib/json";
import type { Opening, Phrasebook, Sentence } from "../wire/types";
import type { Definitions } from "./encounterDraft";
import { firstFree, overlayDefinitions, slug } from "./encounterDraft";

export type Reference = [section: string, id: string];

/** What one definition of a section is called: "abilities" gives "ability". */
export const nounOf = (section: string) => section.replace(/ies$/, "y").replace(/s$/, "");

export const withDefinition = (own: Definitions, [section, id]: Reference, definition: JsonObject) =>
  overlayDefinitions(own, { [section]: { [id]: definition } });

/** A new definition, under an id that none of `available` has. */
export function newDefinition(available: JsonObject = {}, name: string, like: JsonObject = {}): [string, JsonObject] {
  const stem = slug(name) || "new";
  const taken = (id: string) => Object.hasOwn(available, id);
  const id = taken(stem) ? `${stem}_${firstFree(2, (number) => taken(`${stem}_${number}`))}` : stem;
  return [id, { ...like, name, variant_of: taken(stem) ? stem : undefined }];
}

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A value that may be one word or a list of them, as a list. */
export const listed = (value: unknown): unknown[] => [value ?? []].flat();

/** Whether a value says all that `part` does. Objects and lists may say more. */
export function includes(value: unknown, part: unknown): boolean {
  if (isObject(part)) return isObject(value) && Object.entries(part).every(([key, it]) => includes(value[key], it));
  if (Array.isArray(part)) return part.every((it) => listed(value).includes(it));
  return listed(value).length === 1 && listed(value)[0] === part;
}

/** Of the openings that a definition has all the keys of, the one that says most. */
export function openingOf(definition: JsonObject, openings: Opening[]): Opening | undefined {
  const size = ({ keys }: Opening) => JSON.stringify(keys).length;
  return openings.filter(({ keys }) => includes(definition, keys)).sort((one, other) => size(other) - size(one))[0];
}

/** The definition with another opening. What it says beyond the old one stays. */
export function reopened(definition: JsonObject, old: Opening | undefined, opening: Opening): JsonObject {
  return joined(less(definition, old?.keys ?? {}), opening.keys) as JsonObject;
}

/** Which of some sentences a value is written with. */
export function sentenceOf(book: Phrasebook, names: string[] = [], value: unknown): Sentence | undefined {
  return names.map((name) => book.sentences[name]).find((one) => includes(value, one?.tag ?? {}));
}

/** The definition with each effect that went to whom the old opening aims at going to whom the new one does. */
export function reaimed(
  book: Phrasebook,
  sentence: Sentence,
  definition: JsonObject,
  old: Opening | undefined,
  opening: Opening,
): JsonObject {
  const changed = { ...definition };
  for (const { key, sentences } of sentence.blanks) {
    const parts = definition[key];
    if (!Array.isArray(parts) || !sentences) continue;
    changed[key] = parts.map((part) => {
      const aimed = sentenceOf(book, sentences, part)?.aimed;
      return aimed && part[aimed] === old?.aim ? { ...part, [aimed]: opening.aim } : part;
    });
  }
  return changed;
}

function less(value: unknown, part: unknown): unknown {
  if (part === undefined) return value;
  if (Array.isArray(part)) {
    const left = listed(value).filter((it) => !part.includes(it));
    return left.length > 0 ? left : undefined;
  }
  if (!isObject(part) || !isObject(value)) return undefined;
  const left = Object.entries(value).flatMap(([key, it]) => {
    const rest = less(it, part[key]);
    return rest === undefined ? [] : [[key, rest]];
  });
  return left.length > 0 ? Object.fromEntries(left) : undefined;
}

function joined(value: unknown, part: unknown): unknown {
  if (Array.isArray(part)) return [...new Set([...part, ...listed(value)])];
  if (!isObject(part)) return part;
  const base = isObject(value) ? value : {};
  return { ...base, ...Object.fromEntries(Object.entries(part).map(([key, it]) => [key, joined(base[key], it)])) };
}

/** An amount as it is edited: its number or dice as typed, and its names, each after its sign. */
export interface Terms {
  dice: string;
  names: string[];
}

const NAMED_TERM = /(^|[+-])\s*(?!d[0-9%])([\p{L}_][\p{L}\p{N}_.]*)\s*(?=[+-]|$)/giu;

export function termsOf(amount: unknown): Terms {
  const text = String(amount ?? "").trim();
  const names = [...text.matchAll(NAMED_TERM)].map(([, sign, name]) => `${sign || "+"}${name}`);
  return {
    dice: text
      .replace(NAMED_TERM, "")
      .replace(/^\s*\+/, "")
      .trim(),
    names,
  };
}

export function amountOf({ dice, names }: Terms): string | number {
  const text = (dice.trim() + names.join("")).replace(/^\+/, "");
  return /^-?\d+$/.test(text) ? Number(text) : text;
}
