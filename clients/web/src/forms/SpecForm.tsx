import { useId } from "preact/hooks";
import type { JsonObject } from "../lib/json";
import { without } from "../lib/json";
import { humanize } from "../lib/text";
import { slug } from "../model/encounterDraft";
import { AddWordInput } from "../ui/AddWordInput";
import { Checkbox } from "../ui/Checkbox";
import { IconField } from "../ui/IconPicker";
import { RemoveButton } from "../ui/RemoveButton";
import type { Catalog, FieldSpec } from "../wire/types";
import { RowsField } from "./RowsField";
import type { SpecFieldProps } from "./SpecInput";
import { choicesOf, SpecInput } from "./SpecInput";

interface Props {
  specs: FieldSpec[] | undefined;
  catalog: Catalog;
  record: JsonObject;
  set(record: JsonObject): void;
}

/** `GroupedSpecForm` is a `SpecForm` with its fields under the headings of their groups. */
export function GroupedSpecForm({ specs = [], ...form }: Props) {
  return [...new Map(specs.map(({ group, note }) => [group, note]))].map(([group, note]) => (
    <div class="passage" key={group}>
      <h3>{group}</h3>
      <SpecForm specs={specs.filter((one) => one.group === group)} all={specs} {...form} />
      {note && (
        <details>
          <summary class="faint">The rule</summary>
          {note}
        </details>
      )}
    </div>
  ));
}

/** `SpecForm` edits a sheet, a definition or the house rules, with one control for each of the server's field specs. */
export function SpecForm({ specs = [], all = specs, catalog, record, set }: Props & { all?: FieldSpec[] }) {
  /** A record whose keys depend on another field, as a creature's parts do on its body, takes the form that fits. */
  function fitted(spec: FieldSpec): FieldSpec {
    const key = spec.varies_with;
    const form = key && `${spec.form}.${record[key] ?? all.find(({ name }) => name === key)?.default}`;
    return form && form in catalog.forms ? { ...spec, form } : spec;
  }

  return (
    <div class="rubrics">
      {specs.map((spec) => (
        <SpecField
          key={spec.name}
          spec={fitted(spec)}
          catalog={catalog}
          value={record[spec.name]}
          set={(value) => set(value === undefined ? without(record, spec.name) : { ...record, [spec.name]: value })}
        />
      ))}
    </div>
  );
}

function SpecField(props: SpecFieldProps) {
  const { spec, catalog, value, set } = props;
  const id = useId();
  const held = value ?? spec.default;
  if (spec.kind === "picture") return null;
  if (spec.kind === "icon") return <IconField value={value as string | undefined} set={set} />;
  if (spec.kind === "flag") {
    return (
      <Checkbox checked={held === true} set={set}>
        {spec.label}
      </Checkbox>
    );
  }
  if (!spec.holds && spec.kind !== "record") {
    return (
      <div class={`rubric asks-${spec.kind}`}>
        <label for={id}>{spec.label}</label>
        <SpecInput {...props} id={id} />
      </div>
    );
  }
  return (
    <fieldset class="rubric">
      <legend>{spec.label}</legend>
      {spec.holds === "list" && spec.kind !== "record" && <ListField {...props} value={held as string[]} />}
      {spec.holds === "list" && spec.kind === "record" && <RowsField {...props} value={held as JsonObject[]} />}
      {spec.holds === "table" && <TableField {...props} value={held as JsonObject} />}
      {!spec.holds && (
        <SpecForm
          specs={catalog.forms[spec.form ?? ""]}
          catalog={catalog}
          record={(held ?? {}) as JsonObject}
          set={set}
        />
      )}
    </fieldset>
  );
}

function ListField({ spec, catalog, value = [], set }: SpecFieldProps<string[]>) {
  const choices = new Map(choicesOf(spec, catalog));
  const label = `Add to ${spec.label.toLowerCase()}`;

  function choose(select: HTMLSelectElement) {
    set([...value, select.value]);
    select.value = "";
  }

  return (
    <div class="chips">
      {value.map((word, index) => (
        <span class="pill" key={`${index} ${word}`}>
          {choices.get(word) ?? humanize(word)}
          <RemoveButton what={choices.get(word) ?? word} remove={() => set(value.toSpliced(index, 1))} />
        </span>
      ))}
      {spec.kind === "choice" ? (
        <select aria-label={label} value="" onChange={(event) => choose(event.currentTarget)}>
          <option value="">Add…</option>
          {[...choices].map(([choice, name]) => (
            <option key={choice} value={choice}>
              {name}
            </option>
          ))}
        </select>
      ) : (
        <AddWordInput
          label={label}
          words={[...new Set([...(spec.suggestions ?? []), ...choices.keys()].map(String))]}
          add={(word) => set([...value, word])}
        />
      )}
    </div>
  );
}

/** Edits a table of values whose keys the user adds. */
function TableField({ spec, catalog, value = {}, set }: SpecFieldProps<JsonObject>) {
  const empty = spec.kind === "record" ? {} : 0;

  function add(word: string) {
    const key = spec.suggestions?.find((known) => slug(known) === slug(word)) ?? slug(word);
    if (key) set({ ...value, [key]: value[key] ?? empty });
  }

  return (
    <>
      <div class="rubrics">
        {Object.entries(value).map(([key, entry]) => (
          <div class={`entry-of-${spec.kind}`} key={key}>
            <SpecField
              spec={{ ...spec, label: humanize(key.replace(".", ": ")), holds: undefined, default: empty }}
              catalog={catalog}
              value={entry || undefined}
              set={(changed) => set({ ...value, [key]: changed ?? empty })}
            />
            <RemoveButton what={humanize(key)} remove={() => set(without(value, key))} />
          </div>
        ))}
      </div>
      <AddWordInput label={`Add to ${spec.label.toLowerCase()}`} words={spec.suggestions} add={add} />
    </>
  );
}
