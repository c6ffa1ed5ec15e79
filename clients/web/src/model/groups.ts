/** The groups in which a draft's foes wait, and the edits to them. Each edit returns a new draft. */

import { humanize } from "../lib/text";
import type { Review } from "../wire/types";
import type { Entry } from "./dungeon";
import { withSettings } from "./dungeon";
import type { DraftCombatant, EncounterDraft } from "./encounterDraft";
import { firstFree, nameOf } from "./encounterDraft";

export interface Group {
  entry: Entry & { id: string };
  title: string;
  members: DraftCombatant[];
  /** Whether it is only those who share a room, and so is nowhere in the draft. */
  byRoom: boolean;
}

/** Those that the draft names, and then those that the server has worked out for the other foes. */
export function groupsOf({ combatants, dungeon }: EncounterDraft, byId: Review["groups"] = {}): Group[] {
  const listed = new Map(dungeon?.groups?.map((entry) => [String(entry.id), entry]));
  const ids = new Set([...listed.keys(), ...combatants.flatMap(({ group }) => (group ? [String(group)] : []))]);
  const named = [...ids].map((id): Group => {
    const [entry, members] = [{ ...listed.get(id), id }, combatants.filter(({ group }) => group === id)];
    return { entry, title: entry.name || humanize(id), members, byRoom: false };
  });
  const byRoom = Object.entries(byId).flatMap(([id, who]): Group[] => {
    const members = combatants.filter((one) => !one.group && who.includes(one.id));
    const [first, ...others] = members;
    const title = first && nameOf(first, first.id) + (others.length > 0 ? ` and ${others.length} more` : "");
    return title && !ids.has(id) ? [{ entry: { id }, title, members, byRoom: true }] : [];
  });
  return [...named, ...byRoom];
}

export function freeGroupId(groups: Group[]): string {
  return `group_${firstFree(1, (number) => groups.some(({ entry }) => entry.id === `group_${number}`))}`;
}

/** Lists a group, with just these members. */
export function withGroup(draft: EncounterDraft, entry: Group["entry"], members: string[]): EncounterDraft {
  const listed = draft.dungeon?.groups ?? [];
  const index = listed.findIndex(({ id }) => id === entry.id);
  const combatants = withoutGroup(draft, entry.id).combatants.map((one) =>
    members.includes(one.id) ? { ...one, group: entry.id } : one,
  );
  return withSettings({ ...draft, combatants }, { groups: index < 0 ? [...listed, entry] : listed.with(index, entry) });
}

/** Its members then go by their rooms. */
export function withoutGroup(draft: EncounterDraft, id: string): EncounterDraft {
  const combatants = draft.combatants.map((one) => (one.group === id ? { ...one, group: undefined } : one));
  return withSettings({ ...draft, combatants }, { groups: draft.dungeon?.groups?.filter((entry) => entry.id !== id) });
}

export const isReinforcement = (one: DraftCombatant) => !!(one.reinforcement || one.arrives_in_round);

/** When somebody joins: from the start, at the GM's tap, or in the round with this number. */
export type Arrival = "start" | "tap" | number;

export const arrivalOf = (one: DraftCombatant): Arrival =>
  Number(one.arrives_in_round) || (one.reinforcement ? "tap" : "start");

export function withArrival(draft: EncounterDraft, who: string[], arrival: Arrival): EncounterDraft {
  const keys = { reinforcement: arrival === "tap" || undefined, arrives_in_round: Number(arrival) || undefined };
  return { ...draft, combatants: draft.combatants.map((one) => (who.includes(one.id) ? { ...one, ...keys } : one)) };
}
