import { humanize } from "../lib/text";
import { titleOf } from "../model/encounterDraft";
import { Suggestions } from "../ui/Suggestions";
import type { Catalog, FieldSpec } from "../wire/types";

export interface SpecFieldProps<Value = unknown> {
  spec: FieldSpec;
  catalog: Catalog;
  value: Value | undefined;
  set(value: Value | undefined): void;
}

export function choicesOf({ choices = [], sections = [] }: FieldSpec, catalog: Catalog): [string | number, string][] {
  const defined = sections.flatMap((section) => Object.entries(catalog.definitions[section] ?? {}));
  return [
    ...choices.map((choice): [string | number, string] => [choice, humanize(String(choice))]),
    ...defined
      .map(([id, one]): [string, string] => [id, titleOf(one, id)])
      .sort((one, other) => one[1].localeCompare(other[1])),
  ];
}

/**
 * `SpecInput` is the control for one value of a `SpecForm`. An empty one gives `undefined`, which leaves the key at its
 * default.
 */
export function SpecInput({ spec, catalog, value, set, id }: SpecFieldProps & { id: string }) {
  const usual = typeof spec.default === "object" ? undefined : spec.default;
  const placeholder = String(usual ?? "");
  const shown = String(value ?? "");
  if (spec.kind === "choice") {
    const choices = choicesOf(spec, catalog);
    const chosen = String(value ?? usual ?? "");
    return (
      <select
        id={id}
        value={chosen}
        onChange={({ currentTarget }) => set(choices.find(([choice]) => `${choice}` === currentTarget.value)?.[0])}
      >
        {usual === undefined && <option value="">{spec.required ? "Choose…" : "None"}</option>}
        {chosen && !choices.some(([choice]) => `${choice}` === chosen) && <option>{chosen}</option>}
        {choices.map(([choice, label]) => (
          <option key={choice} value={choice}>
            {label}
          </option>
        ))}
      </select>
    );
  }
  const common = { id, placeholder, value: shown, required: spec.required };
  const type = ({ currentTarget }: { currentTarget: { value: string } }) => {
    const typed = currentTarget.value;
    set(typed === "" ? undefined : spec.kind === "number" ? Number(typed) : typed);
  };
  const most = spec.most ?? undefined;
  if (spec.kind === "number") {
    return <input type="number" {...common} min={spec.least ?? undefined} max={most} onInput={type} />;
  }
  if (spec.kind === "notes") return <textarea {...common} rows={3} maxLength={most} onInput={type} />;
  return (
    <>
      <input type="text" {...common} maxLength={most} list={`${id}-words`} onInput={type} />
      <Suggestions id={`${id}-words`} words={spec.suggestions} />
    </>
  );
}
