/** Puts a shared moment into words, for its picture and for plain text. */

import { humanize, inSentence, signed } from "../lib/text";
import type { Line, Roll, SharedMoment } from "../wire/types";
import { type Exchange, endsAttack, exchangesOf, flattened, isWaiting } from "./exchanges";
import { gist } from "./gists";
import { exactText, hasSecretTotals, plainly } from "./plainWords";

export interface Step {
  line: Line;
  text: string;
  /** An action's place among the actions, from 1. */
  number?: number;
  /** For a roll whose terms are known, how they add up. */
  sum?: string;
}

export interface Telling {
  /** The encounter and the round. */
  place: string;
  headline: string;
  /** What has become of it, unless it simply stands. */
  caveat?: string;
  steps: Step[];
}

export function retold({ lines, names, round, view, undone, amended }: SharedMoment): Telling {
  const exchanges = flattened(exchangesOf(lines));
  const named = new Map(names.map(({ id, name }) => [id, name]));
  const secretTotals = hasSecretTotals(lines);
  const actions = lines.filter(({ act }) => act);
  const open = exchanges.some((exchange) => isWaiting(exchange, view));
  return {
    place: round ? `${view.title} · Round ${round}` : view.title,
    headline: exchangesOf(lines)
      .flatMap(worthTelling)
      .map((exchange) => gist(exchange, named))
      .join(" "),
    caveat: undone ? "This was undone" : amended ? "As the GM amended it" : open ? "Not settled yet" : undefined,
    steps: lines.map((line) => ({
      line,
      text: plainly(exactText(line, secretTotals)),
      number: line.act ? actions.indexOf(line) + 1 : undefined,
      sum: line.roll ? sumOf(line.roll) : undefined,
    })),
  };
}

/** An exchange, with those of its reactions that struck somebody or stopped it. The others are among the steps. */
function worthTelling(exchange: Exchange): Exchange[] {
  const strikes = ({ lines }: Exchange) => lines.some((line) => endsAttack(line) || line.deed === "harm");
  const stopper = exchange.lines.some(({ deed }) => deed === "fizzle") && exchange.reactions.at(-1);
  return [exchange, ...flattened(exchange.reactions).filter((reaction) => strikes(reaction) || reaction === stopper)];
}

/** As in "14 on 1d20, +5 swords, +3 dex = 22". */
function sumOf({ faces, terms, total }: Roll): string | undefined {
  const [thrown, ...bonuses] = terms ?? [];
  const added = bonuses.filter(({ value }) => value !== 0);
  if (!thrown || faces.length === 0) return undefined;
  if (added.length === 0) return String(faces) === String(total) ? undefined : `${faces.join(", ")} on ${thrown.label}`;
  const parts = added.map(({ label, value }) => `${signed(value)} ${inSentence(humanize(label))}`);
  return `${[`${thrown.value} on ${thrown.label}`, ...parts].join(", ")} = ${total}`;
}

/** It has no markup, since chats do not agree on any. */
export function momentText({ place, headline, caveat, steps }: Telling): string {
  const told = steps.map(
    ({ text, number, sum }) => `${number ? `${number}. ` : "   "}${text}${sum ? ` (${sum})` : ""}`,
  );
  return [place, headline, ...(caveat ? [`(${caveat}.)`] : []), "", ...told].join("\n");
}
