import { type Draft, same } from "../../acting/draft";
import { toggled } from "../../acting/tapping";
import { FormField } from "../../forms/FormField";
import { sameTile, squares, type Tile } from "../../map/tiles";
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
        <FormField
          key={field.name}
          field={field}
          value={values[field.name]}
          label={field.optional ? `${field.label} (optional)` : field.label}
          required={!field.optional}
          set={(value) => set(draft.with(field, value))}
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
