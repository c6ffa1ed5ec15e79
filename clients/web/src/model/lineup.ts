/** Arranges the combatants of an encounter with no map, and says in words how each of them stands. */
import { humanize } from "../lib/text";
import type { View } from "../wire/types";
import { bearingName, bearingsOf, conditionName } from "./cards";
import { inTurnOrder, isFighting, PARTY, standingOf } from "./combatants";

/** A card is so much wider than it is tall that a screen holds this many columns for each row. */
const COLUMNS_A_ROW = 0.8;
const HEALTH_LEFT = { unhurt: 1, hurt: 2 / 3, "badly hurt": 1 / 3, down: 0, dead: 0 };

interface Side {
  id: string;
  name: string;
  members: string[];
}

/** The left or the right of the lineup. Its sides stand one above the other. */
export interface Half {
  sides: Side[];
  columns: number;
  rows: number;
}

/** Puts the party on the left and everybody else on the right, in turn order, with the columns that fit them best. */
export function halvesOf(view: View): Half[] {
  const everybody = inTurnOrder(view);
  const ids = [...new Set(everybody.map(([, { side }]) => side))].sort();
  const sides = [...ids.filter((id) => id === PARTY), ...ids.filter((id) => id !== PARTY)].map((id) => ({
    id,
    name: humanize(id),
    members: everybody.flatMap(([member, { side }]) => (side === id ? [member] : [])),
  }));
  const split = [sides.slice(0, 1), sides.slice(1)].filter((some) => some.length > 0);
  for (let rows = 1; ; rows++) {
    const halves = split.map((some) => arranged(some, rows));
    if (sum(halves.map(({ columns }) => columns)) <= Math.max(2, rows * COLUMNS_A_ROW)) return halves;
  }
}

function arranged(sides: Side[], wantedRows: number): Half {
  const columns = Math.ceil(sum(sides.map(({ members }) => members.length)) / wantedRows);
  return { sides, columns, rows: sum(sides.map(({ members }) => Math.ceil(members.length / columns))) };
}

export const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);

/** Those who are known to be close to a combatant. */
export function closeTo({ close = [] }: View, id: string): string[] {
  return close.flatMap(([one, other]) => (one === id ? [other] : other === id ? [one] : []));
}

/** Whom it is fighting, and who else is close to it, as in "Fights Bram" and "Close to Cleo, Dag". */
export function engagementsOf(view: View, id: string): { fights?: string; close?: string } {
  const foe = view.tokens[view.fighting?.[id] ?? ""];
  const close = closeTo(view, id).flatMap((other) => view.tokens[other] ?? []);
  const others = close.filter((other) => other !== foe).map(({ name }) => name);
  return {
    fights: foe && `${close.includes(foe) ? "Fights" : "Targets"} ${foe.name}`,
    close: others.length > 0 ? `Close to ${others.join(", ")}` : undefined,
  };
}

/** Its health in words and as a share of the whole. It is exact if this audience knows it as one number. */
export function healthOf({ tokens, vitals }: View, id: string): { words: string; left: number; exact?: true } {
  const token = tokens[id];
  if (!token) return { words: "", left: 0 };
  const [gauge, another] = vitals[id]?.gauges.filter(({ role }) => role === "health") ?? [];
  if (!gauge?.most || another || !isFighting(token))
    return { words: standingOf(token), left: HEALTH_LEFT[token.health] };
  return { words: `${gauge.value}/${gauge.most}`, left: gauge.value / gauge.most, exact: true };
}

/** The names of its passing conditions and of the zones that it is in, and whether it hides or has readied. */
export function statesOf(view: View, id: string): string[] {
  const borne = bearingsOf(view, id).filter(({ innate, condition }) => !innate && condition !== "yielded");
  const zones = view.zones?.filter(({ inside }) => inside?.includes(id)) ?? [];
  const names = [
    ...(view.tokens[id]?.hidden ? ["Hidden"] : []),
    ...(view.vitals[id]?.readied ? ["Readied"] : []),
    ...borne.map((bearing) => bearingName(view, bearing)),
    ...zones.map(({ condition }) => conditionName(view, condition)),
  ];
  return [...new Set(names)];
}
