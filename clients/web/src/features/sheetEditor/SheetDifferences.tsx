import { choicesOf } from "../../forms/SpecInput";
import type { JsonObject } from "../../lib/json";
import { humanize } from "../../lib/text";
import type { Catalog, FieldSpec } from "../../wire/types";

type Row = [label: string, was: string, now: string];

/** Each value that differs between two sheets, the old beside the new. */
export function SheetDifferences({ catalog, was, now }: { catalog: Catalog; was: JsonObject; now: JsonObject }) {
  const rows = rowsOf(catalog, catalog.forms.sheets, was, now);
  if (rows.length === 0) return <p class="faint">No value on the sheet differs from the present one.</p>;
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

function rowsOf(catalog: Catalog, specs: FieldSpec[] = [], was: JsonObject = {}, now: JsonObject = {}): Row[] {
  return specs.flatMap((spec): Row[] => {
    const [old, changed] = [was[spec.name] ?? spec.default, now[spec.name] ?? spec.default];
    if (spec.holds !== "table" && spec.kind !== "record") {
      const row: Row = [spec.label, inWords(catalog, spec, old), inWords(catalog, spec, changed)];
      return row[1] === row[2] ? [] : [row];
    }
    const [before, after] = [old ?? undefined, changed ?? undefined] as (JsonObject | undefined)[];
    const entry = (name: string): FieldSpec => ({
      ...spec,
      name,
      label: humanize(name),
      holds: undefined,
      default: null,
    });
    const parts = spec.holds ? Object.keys({ ...before, ...after }).map(entry) : catalog.forms[spec.form ?? ""];
    const inner = rowsOf(catalog, parts, before, after).map(
      ([label, ...rest]): Row => [`${spec.label}: ${label}`, ...rest],
    );
    return inner.length > 0 || !before === !after
      ? inner
      : [[spec.label, before ? "Yes" : "None", after ? "Yes" : "None"]];
  });
}

function inWords(catalog: Catalog, spec: FieldSpec, value: unknown): string {
  const names = new Map<unknown, string>(choicesOf(spec, catalog));
  const word = (one: unknown) => names.get(one) ?? (typeof one === "boolean" ? (one ? "Yes" : "No") : String(one));
  return [value ?? []].flat().map(word).join(", ") || "None";
}
