/** Decides what a tap on a combatant's card means. As on a map, the first tap proposes and a second sends. */

import type { CommandDraft } from "../../model/commandDraft";
import { withTarget } from "../../model/options";
import type { Field } from "../../wire/types";
import type { Controls } from "./controls";
import { mayBeReplaced, pick, tapCombatant } from "./mapTaps";

export const targetFields = ({ fields }: CommandDraft) =>
  fields.filter(({ kind }) => kind === "target" || kind === "targets");

export const pickedIn = ({ values }: CommandDraft, { name }: Field) => [values[name] ?? []].flat() as string[];

/** The field that a tap on a card fills. In a move, that is to leave whoever is being fought, and to reach others. */
export function fieldForCard(draft: CommandDraft, id: string): Field | undefined {
  const fields = targetFields(draft).filter(({ choices }) => choices?.some(({ value }) => value === id));
  return (
    fields.find((field) => draft.missing.includes(field)) ??
    fields.find((field) => field.suggested?.includes(id) || pickedIn(draft, field).includes(id)) ??
    fields.find((field) => field.kind === "target" && pickedIn(draft, field).length === 0) ??
    fields.find(({ name }) => name.endsWith("enters")) ??
    fields[0]
  );
}

export async function tapCard(controls: Controls, id: string): Promise<void> {
  if (!(await controls.prepareForTap()) || controls.busy.value) return;
  const draft = controls.draft.value;
  const field = draft && fieldForCard(draft, id);
  if (draft && field?.kind === "targets") controls.fill(field, withTarget(field, pickedIn(draft, field), id));
  else if (draft && field) pick(controls, draft, field, id);
  else if (!draft && controls.selected.value === id) controls.inspect(id);
  else if (mayBeReplaced(draft)) await tapCombatant(controls, id, true);
}
