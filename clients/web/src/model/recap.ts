/** Puts a recap into words. */

import { counted, humanize, inSentence } from "../lib/text";
import type { Highlight, Line, Recap, View } from "../wire/types";
import { PARTY } from "./combatants";
import { isUndone } from "./undone";

const SIDES: Record<string, string> = { [PARTY]: "The party", foes: "The foes" };

const sideName = (side: string) => SIDES[side] ?? humanize(side);

export function verdictOf({ winner }: Recap): string {
  return winner ? `${sideName(winner)} won` : "No side won";
}

/** As in "2 down, 1 fled", for one side. */
function lossesOf({ participants }: Recap, side: string): string {
  const fates = participants.flatMap((one) => (one.side === side && one.fate) || []);
  const counts = [...new Set(fates)].map((fate) => `${fates.filter((other) => other === fate).length} ${fate}`);
  return counts.join(", ") || "no losses";
}

/** As in "3 rounds", "The party: no losses" and "The foes: 2 down". */
export function tallyOf(recap: Recap): string[] {
  const sides = new Set([recap.side, ...recap.participants.map(({ side }) => side)]);
  return [counted(recap.rounds, "rounds"), ...[...sides].map((side) => `${sideName(side)}: ${lossesOf(recap, side)}`)];
}

export const leadCaption = ({ side }: Recap) => `Blow by blow. Up is good for ${inSentence(sideName(side))}.`;

export const FEATS: Record<NonNullable<Highlight["feat"]>, string> = {
  fells: "Finishing blow",
  rescues: "Rescue",
  stops: "Just in time",
  counters: "Quick answer",
  wounds: "Best blow",
  heals: "Healing",
  defends: "Best defense",
  hinders: "Upper hand",
  helps: "Support",
  tries: "Best try",
};

export function isFightOver({ phase, fights_over }: View): boolean {
  return phase === "ended" || (phase === "exploring" && !!fights_over);
}

/** Whether a fight is still the latest news: nobody has explored on since the entry that `ended` it. */
export function isFightFresh(lines: Line[], view: View, ended: number): boolean {
  const deed = lines.findLast((line) => line.kind === "act" && !isUndone(line, view.undone));
  return view.phase !== "exploring" || !deed || deed.entry <= ended;
}
