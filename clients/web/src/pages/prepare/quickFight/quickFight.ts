/** What a GM enters for a quick fight, and the draft that it makes. */

import { PARTY } from "../../../model/combatants";
import type { DraftCombatant, EncounterDraft } from "../../../model/encounterDraft";
import { asNewCombatant, emptyDraft, MOST_COMBATANTS, withCombatantsAdded } from "../../../model/encounterDraft";

export interface Hero {
  name: string;
  /** The id of a template. Where the rules have no such template, one is preset. */
  template?: string;
}

export interface Foes {
  template: DraftCombatant;
  /** If it is blank, they have the template's. */
  name: string;
  /** As it is typed. */
  count: string;
}

/** What the browser keeps for the next quick fight. Its field names are a stored format. */
export interface Remembered {
  rules: string;
  party: Hero[];
  /** Pasted cells. */
  roster: string;
}

export const isInParty = ({ side }: DraftCombatant) => side === PARTY;
export const isNamed = ({ name }: Hero) => name.trim() !== "";

/** Gives each hero a template of these rules: their own, or else the hero's template that the party has least of. */
export function withTemplates(party: Hero[], templates: DraftCombatant[]): Required<Hero>[] {
  const presets = (templates.some(isInParty) ? templates.filter(isInParty) : templates).map(({ id }) => id);
  const chosen = party.map(({ template }) => templates.find(({ id }) => id === template)?.id);
  const uses = (id: string) => chosen.filter((other) => other === id).length;
  return party.map(({ name }, index) => {
    chosen[index] ??= [...presets].sort((one, other) => uses(one) - uses(other))[0];
    return { name, template: chosen[index] ?? "" };
  });
}

export function countFault({ count }: Foes): string | null {
  const isSound = Number.isInteger(+count) && +count >= 1 && +count <= MOST_COMBATANTS;
  return isSound ? null : `Say how many, from 1 to ${MOST_COMBATANTS}.`;
}

/** The party as combatants. A foe's template may be a hero's too. */
export function heroesOf(party: Hero[], templates: DraftCombatant[]): DraftCombatant[] {
  return withTemplates(party, templates)
    .filter(isNamed)
    .map(({ name, template }) =>
      asNewCombatant({ ...templates.find(({ id }) => id === template), id: "hero", name: name.trim(), side: PARTY }),
    );
}

export function quickDraft(rules: string, listed: DraftCombatant[], foes: Foes[]): EncounterDraft {
  return foes.reduce(
    (draft, { template, name, count }) =>
      withCombatantsAdded(draft, [asNewCombatant({ ...template, name: name.trim() || template.name })], +count),
    withCombatantsAdded({ ...emptyDraft(rules), title: "Quick fight", no_map: true }, listed),
  );
}
