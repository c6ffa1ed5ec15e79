/** Finds the GM's rulings by what is typed: words of a label, a synonym, one of a field's choices, and a number. */
import type { Choice, Field, Option } from "../wire/types";
import { CommandDraft } from "./commandDraft";

export interface FoundRuling {
  label: string;
  /** The ruling, with as much filled in as was typed. */
  draft: CommandDraft;
  score: number;
}

const AMOUNT = /^(-?\d+|\d*d\d+([+-]\d+)?)$/i;

const wordsOf = (text: string): string[] =>
  text
    .normalize("NFD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/**
 * How well some texts answer to a query's words, or 0 if a word is in none. Each text counts by its weight, and a whole
 * word for more than its beginning.
 */
function scoreOf(sought: string[], texts: [text: string, weight: number][]): number {
  const known = texts.flatMap(([text, weight]) => wordsOf(text).map((word) => ({ word, weight })));
  const scores = sought.map((one) =>
    Math.max(0, ...known.map(({ word, weight }) => (word === one ? weight + 2 : word.startsWith(one) ? weight : 0))),
  );
  return scores.includes(0) ? 0 : scores.reduce((sum, score) => sum + score, 0);
}

export const answersTo = (query: string, text: string) => scoreOf(wordsOf(query), [[text, 1]]) > 0;

/** The field that a number goes into, if it is the last that a ruling needs. Dice go only into a text. */
export function amountField({ missing: [field, another] }: CommandDraft): Field | undefined {
  return !another && (field?.kind === "number" || (field?.kind === "text" && field.name === "amount"))
    ? field
    : undefined;
}

function withAmount(found: FoundRuling, amount: string): FoundRuling | undefined {
  const field = amountField(found.draft) ?? found.draft.missing.find(({ name }) => name === "notation");
  const value = field?.kind === "number" ? Number(amount) : amount;
  if (!field || Number.isNaN(value)) return undefined;
  return { ...found, label: `${found.label}: ${amount}`, draft: found.draft.with(field, value) };
}

function matches(option: Option, sought: string[]): FoundRuling[] {
  const draft = new CommandDraft("gm", option, true);
  const texts: [string, number][] = [
    [option.label, 6],
    [option.keywords ?? "", 5],
    [option.group, 1],
  ];
  const bonus = option.common ? 1.5 - option.common / 10 : 0;
  const score = scoreOf(sought, texts);
  if (score > 0 || sought.length === 0) return [{ label: option.label, draft, score: score + bonus }];
  const chosen = (field: Field, choice: Choice): FoundRuling[] => {
    const score = scoreOf(sought, [...texts, [choice.label, 4]]);
    const label = `${option.label}: ${choice.label}`;
    return score > 0 ? [{ label, draft: draft.with(field, choice.value), score: score + bonus }] : [];
  };
  const field = draft.fields.find(({ kind }) => kind === "choice");
  return field?.choices?.flatMap((choice) => chosen(field, choice)) ?? [];
}

/** `searchRulings` gives the best first. "prone" finds that condition, and "damage 7" has its amount filled in. */
export function searchRulings(options: Option[], query: string): FoundRuling[] {
  const typed = query.trim().split(/\s+/);
  const amount = typed.find((word) => AMOUNT.test(word));
  const all = (words: string[]) => options.flatMap((option) => matches(option, wordsOf(words.join(" "))));
  const filled = amount
    ? all(typed.filter((word) => word !== amount)).flatMap((it) => withAmount(it, amount) ?? [])
    : [];
  const found = filled.length > 0 ? filled : wordsOf(query).length > 0 ? all(typed) : [];
  return found.sort((a, b) => b.score - a.score);
}
