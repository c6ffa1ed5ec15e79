/** A form from the server's rubrics, which is all that this page knows of a sheet or a definition. */
import { useId } from "preact/hooks";
import { Check } from "../../widgets/Check";
import { Icon } from "../../widgets/Icon";
import { spoken } from "../../widgets/words";
import type { Catalog, Rubric } from "../../wire/types";
import { type Raw, slug, without } from "../draft";
import { type Blank, choicesOf, Input, WriteIn } from "./inputs";

interface Props {
  rubrics: Rubric[] | undefined;
  catalog: Catalog;
  record: Raw;
  set(record: Raw): void;
}

/** Under the headings of their groups. */
export function Passages({ rubrics = [], ...form }: Props) {
  return [...new Map(rubrics.map(({ group, note }) => [group, note]))].map(([group, note]) => (
    <div class="passage" key={group}>
      <h3>{group}</h3>
      <Rubrics rubrics={rubrics.filter((one) => one.group === group)} {...form} />
      {note && (
        <details>
          <summary class="faint">The rule</summary>
          {note}
        </details>
      )}
    </div>
  ));
}

export function Rubrics({ rubrics = [], catalog, record, set }: Props) {
  return (
    <div class="rubrics">
      {rubrics.map((rubric) => (
        <Answer
          key={rubric.name}
          rubric={rubric}
          catalog={catalog}
          value={record[rubric.name]}
          set={(value) => set(value === undefined ? without(record, rubric.name) : { ...record, [rubric.name]: value })}
        />
      ))}
    </div>
  );
}

function Answer(blank: Blank) {
  const { rubric, catalog, value, set } = blank;
  const id = useId();
  const held = value ?? rubric.default;
  if (rubric.kind === "picture") return null;
  if (rubric.kind === "flag") {
    return (
      <Check checked={held === true} set={set}>
        {rubric.label}
      </Check>
    );
  }
  if (!rubric.holds && rubric.kind !== "record") {
    return (
      <div class={`rubric asks-${rubric.kind}`}>
        <label for={id}>{rubric.label}</label>
        <Input {...blank} id={id} />
      </div>
    );
  }
  return (
    <fieldset class="rubric">
      <legend>{rubric.label}</legend>
      {rubric.holds === "list" && <List {...blank} value={held as string[]} />}
      {rubric.holds === "table" && <Entries {...blank} value={held as Raw} />}
      {!rubric.holds && (
        <Rubrics rubrics={catalog.forms[rubric.form ?? ""]} catalog={catalog} record={(held ?? {}) as Raw} set={set} />
      )}
    </fieldset>
  );
}

function List({ rubric, catalog, value = [], set }: Blank<string[]>) {
  const choices = new Map(choicesOf(rubric, catalog));
  const label = `Add to ${rubric.label.toLowerCase()}`;

  function choose(select: HTMLSelectElement) {
    set([...value, select.value]);
    select.value = "";
  }

  return (
    <div class="chips">
      {value.map((word, index) => (
        <span class="pill" key={`${index} ${word}`}>
          {choices.get(word) ?? spoken(word)}
          <Remove what={choices.get(word) ?? word} remove={() => set(value.toSpliced(index, 1))} />
        </span>
      ))}
      {rubric.kind === "choice" ? (
        <select aria-label={label} value="" onChange={(event) => choose(event.currentTarget)}>
          <option value="">Add…</option>
          {[...choices].map(([choice, name]) => (
            <option key={choice} value={choice}>
              {name}
            </option>
          ))}
        </select>
      ) : (
        <WriteIn label={label} words={rubric.suggestions} add={(word) => set([...value, word])} />
      )}
    </div>
  );
}

/** A table whose keys are the writer's own. */
function Entries({ rubric, catalog, value = {}, set }: Blank<Raw>) {
  const blank = rubric.kind === "record" ? {} : 0;

  function add(word: string) {
    const key = rubric.suggestions?.find((known) => slug(known) === slug(word)) ?? slug(word);
    if (key) set({ ...value, [key]: value[key] ?? blank });
  }

  return (
    <>
      <div class="rubrics">
        {Object.entries(value).map(([key, entry]) => (
          <div class={`entry-of-${rubric.kind}`} key={key}>
            <Answer
              rubric={{ ...rubric, label: spoken(key.replace(".", ": ")), holds: undefined, default: blank }}
              catalog={catalog}
              value={entry || undefined}
              set={(changed) => set({ ...value, [key]: changed ?? blank })}
            />
            <Remove what={spoken(key)} remove={() => set(without(value, key))} />
          </div>
        ))}
      </div>
      <WriteIn label={`Add to ${rubric.label.toLowerCase()}`} words={rubric.suggestions} add={add} />
    </>
  );
}

export function Remove({ what, remove }: { what: string; remove(): void }) {
  return (
    <button type="button" class="quiet" aria-label={`Remove ${what}`} onClick={remove}>
      <Icon name="close" />
    </button>
  );
}
