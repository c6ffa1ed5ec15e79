import { useState } from "preact/hooks";
import { sameJson } from "../lib/json";
import { withTarget } from "../model/options";
import { Checkbox } from "../ui/Checkbox";
import type { Field } from "../wire/types";

interface Props {
  field: Field;
  label: string;
  value: unknown;
  set(value: unknown): void;
  /** Whether the browser refuses to submit the form while this is empty. */
  required?: boolean;
  /** What a drop-down list that must be answered says until it is. */
  prompt?: string;
}

/** `FormField` draws any field of a command as a plain control: checkboxes, a drop-down list or a text box. */
export function FormField(props: Props) {
  const { kind, label, choices = [] } = props.field;
  if (kind === "flag") {
    return (
      <Checkbox checked={props.value === true} set={props.set}>
        {label}
      </Checkbox>
    );
  }
  if (kind === "targets") return <TickList {...props} />;
  const isListed = kind === "choice" || kind === "target" || (choices.length > 0 && kind !== "tiles");
  const Control = isListed ? DropDown : TextBox;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: `Control` is one.
    <label class="blank">
      <span>{props.label}</span>
      <Control {...props} />
    </label>
  );
}

function TickList({ field, label, value, set }: Props) {
  const picked = (value ?? []) as string[];
  const tick = (id: string, on: boolean) =>
    set(on ? withTarget(field, picked, id) : picked.filter((one) => one !== id));
  return (
    <fieldset class="blank">
      <legend>{label}</legend>
      {field.choices?.map((choice) => (
        <Checkbox
          key={String(choice.value)}
          checked={picked.includes(String(choice.value))}
          set={(on) => tick(String(choice.value), on)}
        >
          {choice.label}
        </Checkbox>
      ))}
    </fieldset>
  );
}

function DropDown({ field: { choices = [], optional, if_empty }, value, set, required, prompt = "Choose" }: Props) {
  const picked = choices.findIndex((choice) => sameJson(choice.value, value));
  return (
    <select
      value={picked < 0 ? "" : picked}
      required={required}
      onChange={({ currentTarget }) => set(choices[currentTarget.selectedIndex - 1]?.value)}
    >
      <option value="" disabled={!optional}>
        {optional ? (if_empty ?? "None") : prompt}
      </option>
      {choices.map((choice, index) => (
        <option key={JSON.stringify(choice.value)} value={index}>
          {choice.label}
        </option>
      ))}
    </select>
  );
}

/** Parses what was typed. Tiles and faces are written as numbers, with anything between them. */
function parse({ kind }: Field, text: string): unknown {
  if (kind === "text" || !text) return text || undefined;
  if (kind === "number") return Number(text);
  const numbers = text.match(/\d+/g)?.map(Number) ?? [];
  const tiles = numbers.flatMap((y, index) => (index % 2 ? [[numbers[index - 1], y]] : []));
  return kind === "faces" ? numbers : kind === "tile" ? tiles[0] : tiles;
}

function TextBox({ field, value, set, required }: Props) {
  const [typed, setTyped] = useState("");
  const { kind, least, most, sides, if_empty } = field;
  // What was typed stays as it is, until a tap on the map gives another value.
  const text = sameJson(parse(field, typed), value) ? typed : [value ?? []].flat().join(kind === "tile" ? "," : " ");
  const hint = kind === "faces" ? sides?.map((die) => `d${die}`).join(" ") : "x,y or tap the map";
  return (
    <input
      {...(kind === "number" ? { type: "number" } : { type: "text" })}
      min={least ?? undefined}
      max={most ?? undefined}
      required={required}
      placeholder={kind === "text" || kind === "number" ? (if_empty ?? undefined) : hint}
      value={text}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        set(parse(field, currentTarget.value));
      }}
    />
  );
}
