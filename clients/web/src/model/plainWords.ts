/** The server's sentences are exact, for the command line and for audits. These put them as a table would say them. */

import type { Line } from "../wire/types";

const TILE = String.raw`\[-?\d+, -?\d+\]`;
const REWORDINGS: [RegExp, string][] = [
  [/ \([A-Z]{1,3}\d{1,3}\)(?=[.,]|$)/g, ""],
  [new RegExp(`the tile ${TILE}`, "g"), "a tile"],
  [new RegExp(`the tiles at ${TILE}( to ${TILE})?`, "g"), "some tiles"],
  [new RegExp(` (at|to|from) ${TILE}`, "g"), ""],
  [new RegExp(`(^|\\. )${TILE}`, "g"), "$1That tile"],
  [new RegExp(TILE, "g"), "that tile"],
];

/** A sentence without its rule ids and coordinates. */
export function plainly(text: string): string {
  return REWORDINGS.reduce((words, [pattern, instead]) => words.replace(pattern, instead), text);
}

/** A line's sentence, `plainly`. What somebody has typed is left as it is. */
export function plainText({ kind, text, roll, lasting }: Line): string {
  return kind === "chat" || kind === "contest" || (roll && lasting) ? text : plainly(text);
}

/** Whether some of these rolls are another side's, whose totals are not told. */
export function hasSecretTotals(lines: Line[]): boolean {
  return lines.some(({ roll }) => roll?.total === null);
}

/** A roll's sentence with its dice in place of its total, to stand beside a roll of which only the dice are known. */
export function byItsDice(text: string, faces: number[]): string {
  const dice = faces.length > 0 ? `: ${faces.join(", ")} on the dice` : "";
  return text.replace(/ rolls -?\d+( for .*)\.$/, (_, purpose) => ` rolls${purpose}${dice}.`);
}

/** A line's exact sentence. Among `secretTotals`, a roll gives its dice, so that like is compared with like. */
export function exactText({ text, roll, lasting }: Line, secretTotals: boolean): string {
  return roll && secretTotals && !lasting ? byItsDice(text, roll.faces) : text;
}
