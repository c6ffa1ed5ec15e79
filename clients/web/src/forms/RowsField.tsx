import { useId } from "preact/hooks";
import type { JsonObject } from "../lib/json";
import { without } from "../lib/json";
import { RemoveButton } from "../ui/RemoveButton";
import type { SpecFieldProps } from "./SpecInput";
import { SpecInput } from "./SpecInput";

/** `RowsField` edits a list of records as a table, with a column for each of their fields. */
export function RowsField({ spec, catalog, value: rows = [], set }: SpecFieldProps<JsonObject[]>) {
  const id = useId();
  const columns = catalog.forms[spec.form ?? ""] ?? [];

  function setCell(index: number, name: string, cell: unknown) {
    const row = without(rows[index] ?? {}, name);
    set(rows.with(index, cell === undefined ? row : { ...row, [name]: cell }));
  }

  return (
    <>
      {rows.length > 0 && (
        <table class="rows">
          <thead>
            <tr>
              {columns.map(({ name, label }) => (
                <th key={name} scope="col">
                  {label}
                </th>
              ))}
              <td />
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {columns.map((column) => (
                  <td key={column.name}>
                    <label for={`${id}-${index}-${column.name}`} class="unseen">
                      {`${column.label}, row ${index + 1}`}
                    </label>
                    <SpecInput
                      id={`${id}-${index}-${column.name}`}
                      spec={column}
                      catalog={catalog}
                      value={row[column.name]}
                      set={(cell) => setCell(index, column.name, cell)}
                    />
                  </td>
                ))}
                <td>
                  <RemoveButton what={`row ${index + 1}`} remove={() => set(rows.toSpliced(index, 1))} />
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <div class="chips">
        <button type="button" onClick={() => set([...rows, {}])}>
          Add a row
        </button>
      </div>
    </>
  );
}
