import { useState } from "preact/hooks";
import { type Draft, same } from "../../acting/draft";
import { toggled } from "../../acting/tapping";
import { sameTile, squares, type Tile } from "../../map/tiles";
import { Check } from "../../widgets/Check";
import type { Field, View } from "../../wire/types";
import { Diorama } from "../Diorama";

/** A draft's fields, filled in against a table that may lie in the past. Nothing is sent from here. */
export function Blanks({ view, draft, set }: { view: View; draft: Draft; set(draft: Draft): void }) {
  const { blanks, values } = draft;
  const onMap = draft.mapBlank?.kind === "target" ? undefined : draft.mapBlank;
  const tilesOf = (field: Field, value: unknown) => (field.kind === "tile" ? [value] : value) as Tile[];
  const picked = onMap && values[onMap.name] ? tilesOf(onMap, values[onMap.name]) : [];
  const offered = onMap?.choices?.flatMap(({ value }) => tilesOf(onMap, value).slice(-1)) ?? [];
  const chosen = blanks.map(({ name, choices }) => choices?.find(({ value }) => same(value, values[name])));
  const warnings = [draft.option, ...chosen].flatMap((one) => one?.warning ?? []);

  function tap(tile: Tile) {
    if (!onMap) return;
    const choice = onMap.choices?.find(({ value }) => sameTile(tilesOf(onMap, value).at(-1), tile));
    if (onMap.kind === "tiles") set(draft.with(onMap, toggled(picked, tile)));
    else if (choice || !offered.length) set(draft.with(onMap, choice?.value ?? tile));
  }

  return (
    <div class="blanks">
      {blanks.map((field) => (
        <Blank
          key={field.name}
          field={field}
          value={values[field.name]}
          fill={(value) => set(draft.with(field, value))}
        />
      ))}
      {warnings.map((warning) => (
        <p key={warning} class="warning">
          {warning}
        </p>
      ))}
      {onMap && (
        <Diorama view={view} action={view.tokens[draft.by || (view.waiting?.on ?? view.turn ?? "")]?.at} tap={tap}>
          <path class="pickable" d={squares(offered, 0.08)} />
          <path class="picked" d={squares(picked, 0.08)} />
        </Diorama>
      )}
    </div>
  );
}

interface Props {
  field: Field;
  value: unknown;
  fill(value: unknown): void;
}

function Blank({ field, value, fill }: Props) {
  const { kind, label, optional, choices = [] } = field;
  if (kind === "flag") {
    return (
      <Check checked={value === true} set={fill}>
        {label}
      </Check>
    );
  }
  const Input = choices.length > 0 && kind !== "tiles" ? Listed : Written;
  return (
    // biome-ignore lint/a11y/noLabelWithoutControl: `Input` is one.
    <label class="blank">
      <span>{optional ? `${label} (optional)` : label}</span>
      <Input field={field} value={value} fill={fill} />
    </label>
  );
}

function Listed({ field: { choices = [], optional, if_empty }, value, fill }: Props) {
  const picked = choices.findIndex((choice) => same(choice.value, value));
  return (
    <select
      value={picked < 0 ? "" : picked}
      required={!optional}
      onChange={({ currentTarget }) => fill(choices[currentTarget.selectedIndex - 1]?.value)}
    >
      <option value="">{optional ? (if_empty ?? "None") : "Choose"}</option>
      {choices.map((choice, index) => (
        <option key={JSON.stringify(choice.value)} value={index}>
          {choice.label}
        </option>
      ))}
    </select>
  );
}

/** Tiles and faces are written as numbers, with anything between them. */
function read({ kind }: Field, text: string): unknown {
  if (kind === "text" || !text) return text || undefined;
  if (kind === "number") return Number(text);
  const numbers = text.match(/\d+/g)?.map(Number) ?? [];
  const tiles = numbers.flatMap((y, index) => (index % 2 ? [[numbers[index - 1], y]] : []));
  return kind === "faces" ? numbers : kind === "tile" ? tiles[0] : tiles;
}

function Written({ field, value, fill }: Props) {
  const [typed, setTyped] = useState("");
  const { kind, least, most, sides, optional } = field;
  // What was typed stays as it is, until a tap on the map gives another value.
  const text = same(read(field, typed), value) ? typed : [value ?? []].flat().join(kind === "tile" ? "," : " ");
  const hint = kind === "faces" ? sides?.map((die) => `d${die}`).join(" ") : "x,y or tap the map";
  return (
    <input
      {...(kind === "number" ? { type: "number" } : { type: "text" })}
      min={least ?? undefined}
      max={most ?? undefined}
      required={!optional}
      placeholder={kind === "text" || kind === "number" ? undefined : hint}
      value={text}
      onInput={({ currentTarget }) => {
        setTyped(currentTarget.value);
        fill(read(field, currentTarget.value));
      }}
    />
  );
}
