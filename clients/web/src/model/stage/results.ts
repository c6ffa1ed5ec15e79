/** Picks and words the dice and results that are shown beside a combatant. */
import { humanize } from "../../lib/text";
import type { Line } from "../../wire/types";
import { isOutcome } from "./scene";

const WORDS: Partial<Record<NonNullable<Line["deed"]>, string>> = {
  success: "Succeeds",
  failure: "Fails",
  fizzle: "Stopped",
  fall: "Down",
  rise: "Back up",
};

/** What a line did, in a word or a number. */
export function wordsFor(line: Line): string | undefined {
  const { deed, amount, label } = line;
  if (isOutcome(line)) return humanize(label ?? deed ?? "");
  if (deed === "harm") return amount === 0 ? "No damage" : amount ? `−${amount}` : "Wounded";
  if (deed === "heal") return amount ? `+${amount}` : "Healed";
  if (deed === "trap") return humanize(label ?? "trap");
  if (deed === "gain") return label && humanize(label);
  if (deed === "lose") return label && `${humanize(label)} ends`;
  return deed ? WORDS[deed] : undefined;
}

const isResult = (line: Line) => !line.act && !!wordsFor(line);
const isThrow = ({ roll }: Line) => !!roll?.faces.length;

const isCondition = ({ deed }: Line) => deed === "gain" || deed === "lose";

/**
 * The dice and results among somebody's lines. A wound takes the place of its hit. Of conditions only the first is told,
 * and none of the fallen.
 */
export function partsOf(lines: Line[]): Line[] {
  const condition = lines.some(({ deed }) => deed === "fall") ? undefined : lines.find(isCondition);
  const parts: Line[] = [];
  for (const line of lines) {
    const last = parts.at(-1);
    if (last && isSameWound(last, line)) parts.splice(-1, 1, { ...line, amount: sumOf(last, line) });
    else if (last?.deed === "hit" && line.deed === "harm") parts.splice(-1, 1, line);
    else if (isThrow(line) || (isResult(line) && (!isCondition(line) || line === condition))) parts.push(line);
  }
  return parts;
}

/** Several kinds of damage from one blow are one number. */
const isSameWound = (one: Line, other: Line) => one.deed === "harm" && other.deed === "harm" && one.part === other.part;
const sumOf = ({ amount: one }: Line, { amount: other }: Line) =>
  typeof one === "number" && typeof other === "number" ? one + other : undefined;

/** The one result that says most of what happened to somebody. */
export function gistOf(parts: Line[]): Line[] {
  const latest = (deeds: Line["deed"][]) => parts.findLast(({ deed }) => deeds.includes(deed));
  const gist = latest(["fall", "rise"]) ?? latest(["harm", "heal"]) ?? parts.findLast(isOutcome);
  return gist ? [gist] : parts.filter(isResult).slice(-1);
}
