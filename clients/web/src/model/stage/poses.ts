import type { Token } from "../../wire/types";
import type { Tile } from "../tiles";
import { tileOf, tilesBetween } from "../tiles";
import type { Scene } from "./scene";

/** These are in tiles. */
const LUNGE = 0.19;
const RECOIL = 0.14;

/**
 * Where to draw the tokens that are off their tiles: those that are `walking`, a striker who leans into a blow until it
 * has landed, and a target who reels from it or ducks it.
 */
export function posesOf(
  { now, latest }: Scene,
  tokens: Record<string, Token>,
  walking: Record<string, Tile> = {},
): Record<string, Tile> {
  const poses = { ...walking };
  for (const { line, outcomes, landed } of now.swings) {
    const [who, whom] = [line.who ?? "", line.whom?.[0] ?? ""];
    const [striker, target] = [tokens[who], tokens[whom]];
    if (!striker || !target || who === whom) continue;
    const [from, to] = [walking[who] ?? tileOf(striker), walking[whom] ?? tileOf(target)];
    const growth = (target.size - striker.size) / 2;
    const angle = Math.atan2(to[1] - from[1] + growth, to[0] - from[0] + growth);
    const outcome = latest && outcomes[whom] === latest ? latest.deed : undefined;
    const isClose = line.deed === "strike" || tilesBetween(striker, target) <= 1;
    if (isClose && (!landed || outcome)) poses[who] = shifted(from, angle, LUNGE);
    if (outcome === "hit" || outcome === "heavy") poses[whom] = shifted(to, angle, RECOIL);
    if (outcome === "evade") poses[whom] = shifted(to, angle + Math.PI / 2, LUNGE);
  }
  return poses;
}

const shifted = ([x, y]: Tile, angle: number, by: number): Tile => [x + Math.cos(angle) * by, y + Math.sin(angle) * by];
