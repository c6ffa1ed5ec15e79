/** Finds the cards in a view that go with an option, a combatant or another card. */
import { humanize } from "../lib/text";
import type { Bearing, Option, RuleCard, View } from "../wire/types";

const GEAR_SECTIONS = ["weapons", "armors", "items"];

/** The card of what an option uses. An attack has that of the weapon in hand that its label names. */
export function cardOf(view: View, by: string, { step, label, hint }: Option): RuleCard | undefined {
  if (step.do === "choose") return view.cards?.[`abilities.${step.name}`] ?? view.cards?.[`spells.${step.name}`];
  const named = Object.values(view.cards ?? {}).filter((card) => {
    const keys = Object.entries(card.step ?? {});
    return keys.length > 0 && keys.every(([key, value]) => step[key] === value);
  });
  if (named.length > 0) return named.find(({ holders }) => holders?.includes(by)) ?? named[0];
  if (hint?.purpose !== "attack") return undefined;
  const { main_hand, off_hand } = view.tokens[by] ?? {};
  const held = step.hand === "off" ? off_hand : main_hand;
  return held && label.includes(held.name) ? view.cards?.[`weapons.${held.id}`] : undefined;
}

export function gearCard({ cards }: View, id: string): RuleCard | undefined {
  return GEAR_SECTIONS.map((section) => cards?.[`${section}.${id}`]).find(Boolean);
}

/** The spells, abilities and the like that a combatant can use. */
export function cardsHeldBy({ cards = {} }: View, id: string): RuleCard[] {
  return Object.values(cards).filter(({ holders }) => holders?.includes(id));
}

/** The cards that one speaks of, and those that they speak of in turn. */
export function cardsBehind({ cards = {} }: View, card: RuleCard): RuleCard[] {
  const found = new Set([card]);
  for (const { see = [] } of found) for (const key of see) if (cards[key]) found.add(cards[key]);
  return [...found].slice(1);
}

export const conditionCard = ({ cards }: View, id: string) => cards?.[`conditions.${id}`];

export const conditionName = (view: View, id: string) => conditionCard(view, id)?.name ?? humanize(id);

/** Each condition that a combatant is known to bear, those that everybody sees first. */
export function bearingsOf({ tokens, bearings }: View, id: string): Bearing[] {
  const told = bearings?.[id] ?? [];
  const names = new Set([...(tokens[id]?.conditions ?? []), ...told.map(({ condition }) => condition)]);
  return [...names].map((condition) => told.find((one) => one.condition === condition) ?? { condition });
}

export function bearingName(view: View, { condition, stacks = 1 }: Bearing): string {
  return conditionName(view, condition) + (stacks > 1 ? ` ×${stacks}` : "");
}

/** What a button says of a card: all of it, or of a weapon only the first sentence. */
export function gistOf({ kind, summary, text }: RuleCard): string {
  return kind === "weapon" ? summary.replace(/\. .*/, ".") : [summary, text].filter(Boolean).join(" ");
}
