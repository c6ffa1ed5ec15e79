import { spoken } from "../../widgets/words";
import type { Catalog, Rubric } from "../../wire/types";
import type { Raw } from "../draft";
import { choicesOf } from "../forms/inputs";

type Row = [label: string, was: string, now: string];

/** Each value that differs between two sheets, the old beside the new. */
export function Differences({ catalog, was, now }: { catalog: Catalog; was: Raw; now: Raw }) {
  const rows = rowsOf(catalog, catalog.forms.sheets, was, now);
  if (rows.length === 0) return <p class="faint">Nothing differs from the present sheet.</p>;
  return (
    <table class="differences">
      <thead>
        <tr>
          <th scope="col">Changed</th>
          <th scope="col">Now</th>
          <th scope="col">New</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([label, old, changed]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            <td>{old}</td>
            <td>{changed}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function rowsOf(catalog: Catalog, rubrics: Rubric[] = [], was: Raw = {}, now: Raw = {}): Row[] {
  return rubrics.flatMap((rubric): Row[] => {
    const [old, changed] = [was[rubric.name] ?? rubric.default, now[rubric.name] ?? rubric.default];
    if (rubric.holds !== "table" && rubric.kind !== "record") {
      const row: Row = [rubric.label, inWords(catalog, rubric, old), inWords(catalog, rubric, changed)];
      return row[1] === row[2] ? [] : [row];
    }
    const [before, after] = [old ?? undefined, changed ?? undefined] as (Raw | undefined)[];
    const entry = (name: string): Rubric => ({ ...rubric, name, label: spoken(name), holds: undefined, default: null });
    const parts = rubric.holds ? Object.keys({ ...before, ...after }).map(entry) : catalog.forms[rubric.form ?? ""];
    const inner = rowsOf(catalog, parts, before, after).map(
      ([label, ...rest]): Row => [`${rubric.label}: ${label}`, ...rest],
    );
    return inner.length > 0 || !before === !after
      ? inner
      : [[rubric.label, before ? "Yes" : "None", after ? "Yes" : "None"]];
  });
}

function inWords(catalog: Catalog, rubric: Rubric, value: unknown): string {
  const names = new Map<unknown, string>(choicesOf(rubric, catalog));
  const word = (one: unknown) => names.get(one) ?? (typeof one === "boolean" ? (one ? "Yes" : "No") : String(one));
  return [value ?? []].flat().map(word).join(", ") || "None";
}
