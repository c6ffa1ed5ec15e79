/** Puts an exchange into one line. It only joins and shortens the server's sentences, so the words are the game's. */

import { humanize, inSentence } from "../lib/text";
import type { Line, View } from "../wire/types";
import { type Exchange, endsAttack, lands } from "./exchanges";
import { plainText } from "./plainWords";

/** Names by combatant. Without one, that combatant's sentences are left apart. */
export type Names = Map<string, string>;

/** The names of those in view, and of those who have had a turn and may be out of sight by now. */
export function namesIn(lines: Line[], tokens: View["tokens"]): Names {
  const names: Names = new Map(Object.entries(tokens).map(([id, { name }]) => [id, name]));
  for (const { kind, who, text } of lines) {
    if (kind === "turn" && who && !names.has(who)) names.set(who, text.replace(/'s turn\.$/, ""));
  }
  return names;
}

/** A sentence, and the combatant that it begins with, if it does. */
interface Sentence {
  text: string;
  who?: string | null;
}

/** As in "Ada hits Grul in the arm for 6. Grul goes down." */
export function headline(exchange: Exchange, names: Names): string {
  const { head, lines } = exchange;
  const rolls = lines.flatMap(({ roll }) => roll ?? []);
  const decided = lines.some(({ kind }) => kind === "outcome" || kind === "harm");
  const cutShort = head.deed === "move" && lines.some(({ deed }) => deed === "fizzle");
  const declared = head.kind === "act" && !cutShort && !isPlainBlow(exchange);
  const sentences: Sentence[] = declared ? [{ who: head.who, text: plainText(head) }] : [];
  if (head.roll && !decided && rolls.length > 1) {
    const purposes = new Set(rolls.map(({ purpose }) => inSentence(humanize(purpose))));
    sentences.push({ text: `The dice are rolled for ${[...purposes].join(" and ")}.` });
  }

  // A trap that is told of says by itself why the move ended.
  const trapped = cutShort && lines.some(({ deed, who }) => deed === "trap" && who === head.who);
  const told = new Set(lines.filter(({ deed, who }) => trapped && deed === "fizzle" && who === head.who));
  for (const line of lines) {
    if (told.has(line)) continue;
    let parts = [line];
    if (endsAttack(line)) {
      const after = aftermath(lines, line);
      parts = after.wounds;
      sentences.push(blow(line, after, head, declared, names));
    } else if (line.deed === "harm") {
      parts = lines.filter((other) => other === line || (!told.has(other) && isSameWound(line, other)));
      sentences.push({ who: line.who, text: line.text.replace(`takes ${line.amount} `, `takes ${sumOf(parts)} `) });
    } else if (line.roll) {
      // One roll that decides nothing is the news. Two sides' dice are for the details, and so are an attack's.
      const text = declared ? line.text.replace(/ for a check:?/, "") : line.text;
      if (!decided && rolls.length === 1 && !isAttack(head)) sentences.push({ who: line.who, text });
    } else if (line.kind === "act" ? line.deed === "defend" && !decided : !isAside(line, exchange)) {
      sentences.push({ who: line.who, text: plainText(line) });
    }
    for (const part of parts) told.add(part);
  }
  return joined(sentences, names) || plainText(lines[0] ?? head);
}

const isAttack = ({ deed }: Line) => deed === "strike" || deed === "shoot";
const sumOf = (wounds: Line[]) => wounds.reduce((sum, { amount }) => sum + (amount ?? 0), 0);

function isSameWound(one: Line, other: Line): boolean {
  return other.deed === "harm" && one.who === other.who && one.part === other.part && !one.amount === !other.amount;
}

/** Whether a change is left to the details: what an attack uses up, what is only renewed, or what a stance means. */
function isAside(line: Line, { head, lines }: Exchange): boolean {
  if (line.kind !== "note") return false;
  const { deed, who, label } = line;
  if (lines.indexOf(line) < lines.findIndex(endsAttack)) return who === head.who || deed === "lose";
  if (deed === "lose" && lines.some((one) => one.deed === "gain" && one.who === who && one.label === label))
    return true;
  const ownCondition = (deed === "gain" || deed === "lose") && who === head.who;
  return ownCondition && head.deed === "act" && lines.every(({ kind }) => kind === "act" || kind === "note");
}

/** Whether its outcome says all that its declaration does. That of a reaction or a trick does not. */
function isPlainBlow({ head, lines }: Exchange): boolean {
  const outcome = lines.find(endsAttack);
  if (!outcome || head.of || !isAttack(head)) return false;
  return Boolean(head.label) || aftermath(lines, outcome).wounds.length > 0;
}

interface Aftermath {
  wounds: Line[];
  damageRolls: Line[];
}

/** What a hit did to its target, up to the next outcome. */
function aftermath(lines: Line[], outcome: Line): Aftermath {
  const later = lands(outcome) ? lines.slice(lines.indexOf(outcome) + 1) : [];
  const next = later.findIndex(({ kind }) => kind === "outcome");
  const own = next < 0 ? later : later.slice(0, next);
  return {
    wounds: own.filter(({ deed, who }) => deed === "harm" && who && who === outcome.whom?.[0]),
    damageRolls: own.filter(({ roll }) => roll?.purpose === "damage"),
  };
}

/** The outcome of an attack, with its wound. After its own declaration, it does not repeat what that has said. */
function blow(outcome: Line, after: Aftermath, head: Line, declared: boolean, names: Names): Sentence {
  const [attacker, target] = [names.get(outcome.who ?? ""), names.get(outcome.whom?.[0] ?? "")];
  const [, said = "", ending = ""] = /^(.*?)(: [^:]*!|[.!])?$/s.exec(plainText(outcome)) ?? [];
  if (outcome.deed === "block" || outcome.deed === "evade") {
    const weapon = !declared && attacker ? `${attacker}'s ${head.label ?? "attack"}` : "the attack";
    return { who: outcome.whom?.[0], text: said.replace(/the attack$/, () => weapon) + ending };
  }
  const repeats = (words: string) => declared && head.whom?.length === 1 && head.text.includes(words);
  const short = target && repeats(target) && said.endsWith(` ${target}`) ? said.slice(0, -target.length - 1) : said;
  const part = after.wounds[0]?.part;
  const where = part && !repeats(part) ? ` in the ${part}` : "";
  return { who: outcome.who, text: short + where + howMuch(after) + ending };
}

/** Another side's wounds are not told in numbers, but the attacker's side knows what it rolled. */
function howMuch({ wounds, damageRolls: [first, second] }: Aftermath): string {
  if (wounds.length === 0) return "";
  if (wounds.every(({ amount }) => typeof amount === "number")) {
    return ` for ${sumOf(wounds) || "no damage"}`;
  }
  return typeof first?.roll?.total === "number" && !second ? `, rolling ${first.roll.total} damage` : "";
}

/** Makes one sentence of all that is said of one combatant, or of all who fare alike: "Grul fails the check, and takes 3 damage." */
function joined(sentences: Sentence[], names: Names): string {
  const subjects = new Map<unknown, { name: string; phrases: string[] }>();
  for (const sentence of sentences) {
    const { who, text } = sentence;
    const name = `${names.get(who ?? "")} `;
    const isAbout = who && text.startsWith(name);
    const key = isAbout ? who : sentence;
    const subject = subjects.get(key) ?? { name: isAbout ? name : "", phrases: [] };
    subject.phrases.push(text.slice(subject.name.length));
    subjects.set(key, subject);
  }
  const alike: { subjects: string[]; said: string }[] = [];
  for (const { name, phrases } of subjects.values()) {
    const said = listed(phrases);
    const same = name && alike.find((other) => other.subjects[0] && other.said === said);
    if (same) same.subjects.push(name);
    else alike.push({ subjects: [name], said });
  }
  return alike.map(({ subjects, said }) => eachOf(subjects) + said).join(" ");
}

/** A subject for the same verbs that one name takes: "Each of Snik, Snak and Grul". Each name ends in a space. */
function eachOf(names: string[]): string {
  const earlier = names.slice(0, -1).map((name) => name.trim());
  return (earlier.length > 0 ? `Each of ${earlier.join(", ")} and ` : "") + names.at(-1);
}

function listed(phrases: string[]): string {
  const [last = "", ...earlier] = phrases
    .map((phrase, place) => (/^is (?!no )/.test(phrases[place - 1] ?? "") ? phrase.replace(/^is (?!no )/, "") : phrase))
    .toReversed();
  const before = earlier.toReversed().map((phrase) => phrase.replace(/[.!]$/, ""));
  return before.length > 0 ? `${before.join(", ")}, and ${last}` : last;
}
