/** Questions about a table that is exploring: what is at hand, who is met, and why a move ended. */
import type { Line, Option, Token, View } from "../wire/types";
import { isFighting, PARTY } from "./combatants";
import type { Tile } from "./tiles";

/** The steps that are offered only beside a door, a trap or something to take. */
const ON_THE_SPOT = ["open", "open_chest", "search_body", "loot", "disarm_trap", "pick_up_item", "close", "lock"];
const HANDLING = ["light", "put_out", "hand_over", "hand_over_loot", "ask_to_rest"];
const USING = ["Items", "Spells and abilities"];

const does = ({ step }: Option, steps: string[]) => steps.includes(String(step.do));

/** What will not open says why. Anything else that is refused is left under More. */
const isWorthShowing = (option: Option) => !option.refused || does(option, ["open", "open_chest"]);

/** The name of the one who is being followed, which the option to stop has as its note. */
export const leaderIn = (options: Option[]) => options.find((option) => does(option, ["follow"]))?.note;

/** `sortForExploring` sorts a menu's options by how near to the thumb they belong. Each is in one list. */
export function sortForExploring(options: Option[]) {
  const left = new Set(options);
  const take = (wanted: (option: Option) => boolean) =>
    [...left].filter((option) => wanted(option) && left.delete(option));
  return {
    here: [
      ...take(({ front }) => !!front),
      ...ON_THE_SPOT.flatMap((step) => take((option) => does(option, [step]) && isWorthShowing(option))),
    ],
    always: [...take((option) => does(option, ["search"])), ...take((option) => does(option, ["follow"]))],
    using: take(
      (option) =>
        option.hint?.purpose === "heal" ||
        does(option, HANDLING) ||
        (USING.includes(option.group) && option.hint?.purpose !== "attack"),
    ),
    others: [...left],
  };
}

/** The ids of the foes who wait out of the turn order. Only the GM is told of any. */
export const waitingFoes = ({ groups = [] }: View) => groups.flatMap(({ members }) => members);

/** Those of other sides than the party who are in view and fighting, and are not known to be waiting. */
export function foesAbout(view: View): Token[] {
  const waiting = waitingFoes(view);
  const others = Object.entries(view.tokens).filter(([id, { side }]) => side !== PARTY && !waiting.includes(id));
  return others.flatMap(([, token]) => (isFighting(token) ? token : []));
}

/** Where the foe stands who is nearest to a tile. */
export function nearestFoeMet(view: View, from: Tile | undefined): Tile | undefined {
  if (!from) return undefined;
  const away = ([x, y]: Tile) => Math.hypot(x - from[0], y - from[1]);
  return foesAbout(view)
    .flatMap(({ at }) => (at ? [at] : []))
    .sort((one, other) => away(one) - away(other))[0];
}

/** Why the move of somebody with one of these names ended early, if an entry's lines say so. */
export function whyStopped(lines: Line[], names: string[]): string | undefined {
  const cutShort = ({ kind, text }: Line) =>
    kind === "outcome" && names.some((name) => text.startsWith(`${name}'s move is cut short`));
  return lines.find(cutShort)?.text;
}
