/** The control for one value. An empty one gives `undefined`, which leaves the key at its default. */
import { useId, useState } from "preact/hooks";
import { spoken } from "../../widgets/words";
import type { Catalog, Rubric } from "../../wire/types";
import { titleOf } from "../draft";

export interface Blank<Value = unknown> {
  rubric: Rubric;
  catalog: Catalog;
  value: Value | undefined;
  set(value: Value | undefined): void;
}

export function choicesOf({ choices = [], sections = [] }: Rubric, catalog: Catalog): [string | number, string][] {
  const defined = sections.flatMap((section) => Object.entries(catalog.definitions[section] ?? {}));
  return [
    ...choices.map((choice): [string | number, string] => [choice, spoken(String(choice))]),
    ...defined
      .map(([id, one]): [string, string] => [id, titleOf(one, id)])
      .sort((one, other) => one[1].localeCompare(other[1])),
  ];
}

export function Input({ rubric, catalog, value, set, id }: Blank & { id: string }) {
  const usual = typeof rubric.default === "object" ? undefined : rubric.default;
  const placeholder = String(usual ?? "");
  const shown = String(value ?? "");
  if (rubric.kind === "choice") {
    const choices = choicesOf(rubric, catalog);
    const chosen = String(value ?? usual ?? "");
    return (
      <select
        id={id}
        value={chosen}
        onChange={({ currentTarget }) => set(choices.find(([choice]) => `${choice}` === currentTarget.value)?.[0])}
      >
        {usual === undefined && <option value="">{rubric.required ? "Choose…" : "None"}</option>}
        {chosen && !choices.some(([choice]) => `${choice}` === chosen) && <option>{chosen}</option>}
        {choices.map(([choice, label]) => (
          <option key={choice} value={choice}>
            {label}
          </option>
        ))}
      </select>
    );
  }
  const common = { id, placeholder, value: shown, required: rubric.required };
  const type = ({ currentTarget }: { currentTarget: { value: string } }) => {
    const typed = currentTarget.value;
    set(typed === "" ? undefined : rubric.kind === "number" ? Number(typed) : typed);
  };
  const most = rubric.most ?? undefined;
  if (rubric.kind === "number") {
    return <input type="number" {...common} min={rubric.least ?? undefined} max={most} onInput={type} />;
  }
  if (rubric.kind === "notes") return <textarea {...common} rows={3} maxLength={most} onInput={type} />;
  return (
    <>
      <input type="text" {...common} maxLength={most} list={`${id}-words`} onInput={type} />
      <Suggestions id={`${id}-words`} words={rubric.suggestions} />
    </>
  );
}

function Suggestions({ id, words = [] }: { id: string; words?: string[] }) {
  return (
    <datalist id={id}>
      {words.map((word) => (
        <option key={word} value={word} />
      ))}
    </datalist>
  );
}

/** Takes one more word, for a list or as a table's key. */
export function WriteIn({ label, words, add }: { label: string; words?: string[]; add(word: string): void }) {
  const [typed, setTyped] = useState("");
  const list = useId();

  function submit() {
    if (typed.trim()) add(typed.trim());
    setTyped("");
  }

  return (
    <div class="write-in">
      <input
        type="text"
        aria-label={label}
        placeholder={`${label}…`}
        maxLength={64}
        list={list}
        value={typed}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && submit()}
      />
      <button type="button" disabled={!typed.trim()} onClick={submit}>
        Add
      </button>
      <Suggestions id={list} words={words} />
    </div>
  );
}

interface Counted {
  label: string;
  value: number;
  least: number;
  most: number;
  step?: number | "any";
  set(value: number): void;
}

/** A number that counts once it is entered, since what is half typed might do harm. */
export function Quantity({ label, value, least, most, step, set }: Counted) {
  function enter(input: HTMLInputElement) {
    if (input.reportValidity()) set(input.valueAsNumber);
  }

  return (
    <label class="rubric">
      <span>{label}</span>
      <input
        type="number"
        required
        min={least}
        max={most}
        step={step}
        defaultValue={value}
        ref={(input) => void (input && input !== document.activeElement && Object.assign(input, { value }))}
        onChange={(event) => enter(event.currentTarget)}
      />
    </label>
  );
}
