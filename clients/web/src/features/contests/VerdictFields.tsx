import { FormField } from "../../forms/FormField";
import { sameJson } from "../../lib/json";
import { StaticMap } from "../../map/StaticMap";
import type { CommandDraft } from "../../model/commandDraft";
import type { Tile } from "../../model/tiles";
import { sameTile, tilesPath, toggleTile } from "../../model/tiles";
import type { Field, View } from "../../wire/types";

/** `VerdictFields` fills in one change of a verdict, against a table that may lie in the past. It sends nothing. */
export function VerdictFields({
  view,
  draft,
  set,
}: {
  view: View;
  draft: CommandDraft;
  set(draft: CommandDraft): void;
}) {
  const { fields, values } = draft;
  const onMap = draft.mapField?.kind.startsWith("target") ? undefined : draft.mapField;
  const tilesOf = (field: Field, value: unknown) => (field.kind === "tile" ? [value] : value) as Tile[];
  const picked = onMap && values[onMap.name] ? tilesOf(onMap, values[onMap.name]) : [];
  const offered = onMap?.choices?.flatMap(({ value }) => tilesOf(onMap, value).slice(-1)) ?? [];
  const chosen = fields.map(({ name, choices }) => choices?.find(({ value }) => sameJson(value, values[name])));
  const warnings = [draft.option, ...chosen].flatMap((one) => one?.warning ?? []);

  function tap(tile: Tile) {
    if (!onMap) return;
    const choice = onMap.choices?.find(({ value }) => sameTile(tilesOf(onMap, value).at(-1), tile));
    if (onMap.kind === "tiles") set(draft.with(onMap, toggleTile(picked, tile)));
    else if (choice || !offered.length) set(draft.with(onMap, choice?.value ?? tile));
  }

  return (
    <div class="blanks">
      {fields.map((field) => (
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
        <StaticMap view={view} action={view.tokens[draft.by || (view.waiting?.on ?? view.turn ?? "")]?.at} tap={tap}>
          <path class="pickable" d={tilesPath(offered, 0.08)} />
          <path class="picked" d={tilesPath(picked, 0.08)} />
        </StaticMap>
      )}
    </div>
  );
}
