/** Questions about the combatants in a view: their sides, their order and their names. */
import type { Token, View } from "../wire/types";

export const PARTY = "party";
const FOES = "foes";
const OTHER_COLORS = 3;

/** The class that colors a side. It also picks the shape of its pawns. */
export function sideClass(view: { tokens: Record<string, { side: string }> }, side: string): string {
  if (side === PARTY) return "side-party";
  const others = new Set(Object.values(view.tokens).map((token) => token.side));
  others.delete(PARTY);
  // The usual foes are red, whoever else is about.
  const inOrder = others.delete(FOES) || side === FOES ? [FOES, ...[...others].sort()] : [...others].sort();
  return `side-${Math.max(0, inOrder.indexOf(side)) % OTHER_COLORS}`;
}

/** Gives the letters on a token: "Ada" is Ad, "Bandit chief" is BC, and "Goblin 12" is G12. */
export function initials(name: string): string {
  const [first = [], ...rest] = name.split(/[\s_-]+/).map((word) => [...word]);
  const last = rest.at(-1);
  const initial = first[0]?.toUpperCase() ?? "";
  if (!last) return initial + (first[1] ?? "");
  return initial + (/^\d{1,2}$/.test(last.join("")) ? last.join("") : (last[0]?.toUpperCase() ?? ""));
}

export function isOut(token: Token): boolean {
  return token.health === "down" || token.health === "dead";
}

/** Whether it is up, and has not yielded. */
export function isFighting(token: Token): boolean {
  return !isOut(token) && !token.conditions.includes("yielded");
}

/** A word for how it is: its health, unless it has yielded. */
export function standingOf(token: Token): string {
  return isOut(token) || isFighting(token) ? token.health : "yielded";
}

/** The sides of which nobody in view is left standing. */
export function sidesAllDown({ tokens }: View): string[] {
  const everybody = Object.values(tokens);
  const standing = new Set(everybody.filter((token) => !isOut(token)).map(({ side }) => side));
  return [...new Set(everybody.map(({ side }) => side))].filter((side) => !standing.has(side));
}

/** Whose turn follows this one, as far as can be seen. */
export function upNext({ order, turn, tokens }: View): string | undefined {
  if (turn === null) return undefined;
  const place = order.indexOf(turn);
  return [...order.slice(place + 1), ...order.slice(0, place)].find((id) => tokens[id] && !isOut(tokens[id]));
}

/** Everybody in view: in turn order, then those who have no place in it yet. */
export function inTurnOrder(view: View): [string, Token][] {
  const ids = new Set([...view.order, ...Object.keys(view.tokens)]);
  return [...ids].flatMap((id): [string, Token][] => (view.tokens[id] ? [[id, view.tokens[id]]] : []));
}

export function describeToken(token: Token): string {
  return [token.name, token.health, ...(token.hidden ? ["hidden"] : []), ...token.conditions].join(", ");
}

/** `namesOf` names a few combatants, and counts the rest: "Snik, Snak and 3 more". */
export function namesOf({ tokens }: View, ids: string[]): string {
  const names = ids.map((id) => tokens[id]?.name ?? id);
  const listed = names.length > 3 ? [...names.slice(0, 2), `${names.length - 2} more`] : names;
  return [listed.slice(0, -1).join(", "), listed.at(-1)].filter(Boolean).join(" and ");
}
