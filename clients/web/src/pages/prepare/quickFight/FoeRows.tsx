import type { DraftCombatant } from "../../../model/encounterDraft";
import { MOST_COMBATANTS, nameOf } from "../../../model/encounterDraft";
import { ErrorMessage } from "../../../ui/ErrorMessage";
import { RemoveButton } from "../../../ui/RemoveButton";
import type { Foes } from "./quickFight";
import { countFault, isInParty } from "./quickFight";

interface Props {
  foes: Foes[];
  templates: DraftCombatant[];
  set(foes: Foes[]): void;
}

/** `FoeRows` has a button for each foe's template, where a tap adds one, and a row for each kind that is in the fight. */
export function FoeRows({ foes, templates, set }: Props) {
  const change = (row: Foes, changed: Partial<Foes>) =>
    set(foes.map((it) => (it === row ? { ...row, ...changed } : it)));
  const rowOf = ({ id }: DraftCombatant) => foes.find(({ template, name }) => template.id === id && !name.trim());

  function add(template: DraftCombatant) {
    const row = rowOf(template);
    if (row) change(row, { count: String(countFault(row) ? 1 : +row.count + 1) });
    else set([...foes, { template, name: "", count: "1" }]);
  }

  return (
    <>
      <div class="chips" data-repeats>
        {templates
          .filter((template) => !isInParty(template))
          .map((template) => (
            <button
              type="button"
              key={template.id}
              aria-label={`Add ${nameOf(template, template.id)}`}
              data-count={rowOf(template)?.count || undefined}
              onClick={() => add(template)}
            >
              {nameOf(template, template.id)}
            </button>
          ))}
      </div>
      <ul>
        {foes.map((row, index) => {
          const kind = nameOf(row.template, row.template.id);
          return (
            <li key={index}>
              <input
                type="text"
                aria-label={`Name for ${kind}`}
                placeholder={kind}
                maxLength={90}
                value={row.name}
                onInput={(event) => change(row, { name: event.currentTarget.value })}
              />
              <input
                type="number"
                aria-label={`How many of ${row.name || kind}`}
                aria-invalid={!!countFault(row)}
                min={1}
                max={MOST_COMBATANTS}
                value={row.count}
                onInput={(event) => change(row, { count: event.currentTarget.value })}
              />
              <RemoveButton what={row.name || kind} remove={() => set(foes.filter((other) => other !== row))} />
              <ErrorMessage text={countFault(row)} />
            </li>
          );
        })}
      </ul>
    </>
  );
}
