import { humanize } from "../../lib/text";
import { PARTY } from "../../model/combatants";
import type { DraftCombatant } from "../../model/encounterDraft";
import { nameOf } from "../../model/encounterDraft";

interface Props {
  id?: string;
  "aria-label"?: string;
  templates: DraftCombatant[];
  value: string;
  set(id: string): void;
}

/** `TemplateSelect` picks a template, from the heroes and then the foes. */
export function TemplateSelect({ templates, set, ...attributes }: Props) {
  const groups = [
    ["Heroes", templates.filter(({ side }) => side === PARTY)],
    ["Foes", templates.filter(({ side }) => side !== PARTY)],
  ] as const;
  return (
    <select {...attributes} onChange={(event) => set(event.currentTarget.value)}>
      {groups.map(([label, members]) => (
        <optgroup key={label} label={label}>
          {members.map((one) => (
            <option key={one.id} value={one.id}>
              {humanize(nameOf(one, one.id))}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}
