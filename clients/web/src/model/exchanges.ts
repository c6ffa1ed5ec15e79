/** Folds the story's lines into exchanges: each action with its dice, its results and the reactions to it. */

import type { Line, View } from "../wire/types";
import { plainText } from "./plainWords";

export interface Exchange {
  /** The place of its first line among all the lines. It stays the same as the story grows. */
  at: number;
  /** The line that began it. One that goes on after an undo has this from before, and not among its `lines`. */
  head: Line;
  /** Its own lines in order, with the target's defense and without the reactions. There is at least one. */
  lines: Line[];
  reactions: Exchange[];
}

const ATTACK_OUTCOMES: Line["deed"][] = ["hit", "heavy", "miss", "block", "evade"];
const AFTERMATH: Line["kind"][] = ["roll", "outcome", "harm", "note"];

export const endsAttack = ({ deed }: Line) => ATTACK_OUTCOMES.includes(deed);
export const lands = ({ deed }: Line) => deed === "hit" || deed === "heavy";

/** Every line is in exactly one exchange. One that belongs with no other, such as chat, is an exchange by itself. */
export function exchangesOf(lines: Line[]): Exchange[] {
  const story: Exchange[] = [];
  const heads = new Map<string, Line>();
  const open = new Map<Line, Exchange>();
  let loose: Exchange | undefined;

  lines.forEach((line, at) => {
    const begin = (head: Line, among: Exchange[]) => {
      const exchange = { at, head, lines: [line], reactions: [] };
      among.push(exchange);
      open.set(head, exchange);
      return exchange;
    };
    // What goes on after an undo is told below it, so that the story stays in order.
    if (line.kind === "rewind") open.clear();
    const head = heads.get(line.of ?? "");
    const within = head && open.get(head);
    const isPart = head && (!line.act || line.deed === "defend");
    const follows = !head && loose?.head.entry === line.entry && AFTERMATH.includes(line.kind) && !line.lasting;
    if (line.act) heads.set(line.act, isPart ? head : line);

    if (follows) loose?.lines.push(line);
    else if (isPart && within) within.lines.push(line);
    else begin(isPart ? head : line, within ? within.reactions : story);
    // Dice that no action called for, such as a trap's or those at a turn's start, gather what comes of them.
    if (!follows) loose = !head && (line.roll || line.deed === "trap") ? story.at(-1) : undefined;
  });
  return story;
}

/** The exchanges, each followed by its reactions. */
export function flattened(exchanges: Exchange[]): Exchange[] {
  return exchanges.flatMap((exchange) => [exchange, ...flattened(exchange.reactions)]);
}

/** Whether it waits for somebody's answer. An attack that has failed is over, even if it may still be answered. */
export function isWaiting({ head, lines }: Exchange, { acts = [] }: Pick<View, "acts">): boolean {
  const failed = head.deed !== "cast" && lines.some((line) => endsAttack(line) && !lands(line));
  return acts.includes(head.act ?? "") && !failed;
}

/** The line that best stands for it, and that "why" is asked of: its outcome, or else its wound, or else its first. */
export function keyLine({ head, lines }: Exchange): Line {
  return lines.find(({ kind }) => kind === "outcome") ?? lines.find(({ kind }) => kind === "harm") ?? lines[0] ?? head;
}

/** What is left of it, if only its end was undone. If its `keyLine` was, it stays whole, to be struck out. */
export function asItStands(exchange: Exchange, isUndone: (line: Line) => boolean): Exchange {
  return isUndone(keyLine(exchange)) ? exchange : { ...exchange, lines: exchange.lines.filter((it) => !isUndone(it)) };
}

/** Whether there is more to it than its headline says. */
export function hasDetails({ head, lines }: Exchange): boolean {
  return lines.length > 1 || lines[0] !== head || Boolean(head.roll) || plainText(head) !== head.text;
}

/** What it comes to, for its color. */
export function toneOf({ lines }: Exchange): "harms" | "heals" | undefined {
  if (lines.some(({ deed, amount }) => deed === "fall" || (deed === "harm" && amount !== 0))) return "harms";
  return lines.some(({ deed }) => deed === "heal") ? "heals" : undefined;
}

/** The latest exchange, or reaction, in which somebody was attacked, harmed or healed. */
export function lastBlow(lines: Line[]): Exchange | undefined {
  return lastWith(lines, isBlow);
}

/** The same, or any later action that is more than a walk. */
export function lastDeed(lines: Line[]): Exchange | undefined {
  return lastWith(lines, (line) => isBlow(line) || line.deed === "fizzle" || (!!line.act && line.deed !== "move"));
}

const isBlow = (line: Line) => endsAttack(line) || line.deed === "harm" || line.deed === "heal";

function lastWith(lines: Line[], wanted: (line: Line) => boolean): Exchange | undefined {
  const found = lines.findLast(wanted);
  return found && flattened(exchangesOf(lines)).find((exchange) => exchange.lines.includes(found));
}
