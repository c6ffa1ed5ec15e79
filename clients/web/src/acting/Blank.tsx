import { FormField } from "../forms/FormField";
import { sameTile, type Tile } from "../map/tiles";
import { useControls } from "../table/context";
import { Bearing } from "../widgets/Bearing";
import { Figure } from "../widgets/Figure";
import type { Choice, Field } from "../wire/types";
import { type Draft, isOnMap, same } from "./draft";
import { Keypad } from "./Keypad";
import { toggled } from "./tapping";

/** Choices that take more letters than this are a drop-down list, and tiles are left to the map. */
const MOST_LETTERS_ON_CHIPS = 80;

export interface BlankProps {
  draft: Draft;
  field: Field;
}

export function Blank(props: BlankProps) {
  const { kind, choices = [] } = props.field;
  const { figure = [] } = useControls().table.view;
  if (kind === "faces") return <Keypad {...props} />;
  if (kind === "path") return <Path {...props} />;
  if (kind === "flag" || kind === "number" || kind === "text") return <PlainField {...props} />;
  if (choices.length > 1 && choices.every(({ value }) => figure.includes(value as string))) return <Aim {...props} />;
  const letters = choices.map(({ label }) => label).join("").length;
  if (letters > 0 && letters <= MOST_LETTERS_ON_CHIPS) return <Chips {...props} />;
  return kind === "tile" || kind === "tiles" ? <MapTiles {...props} /> : <PlainField {...props} />;
}

function caption({ draft, field }: BlankProps): string {
  if (!draft.awaitsConfirmation) return `${draft.option.label}: ${field.label.toLowerCase()}`;
  return field.optional && !field.if_empty ? `${field.label} (optional)` : field.label;
}

function Chips({ draft, field }: BlankProps) {
  const controls = useControls();
  const value = draft.values[field.name];
  const from = controls.table.view.tokens[draft.by]?.at;
  const several = field.kind === "tiles";
  const isPicked = (choice: Choice) =>
    several
      ? ((value ?? []) as Tile[]).some((tile) => sameTile(tile, choice.value as Tile))
      : same(value, choice.value);

  function pick(choice: Choice) {
    if (several) controls.fill(field, toggled(value as Tile[] | undefined, choice.value as Tile));
    else controls.fill(field, field.optional && isPicked(choice) ? undefined : choice.value);
  }

  return (
    <fieldset class="blank">
      <legend>{caption({ draft, field })}</legend>
      <div class="chips">
        {field.if_empty && (
          <button type="button" aria-pressed={value === undefined} onClick={() => controls.fill(field, undefined)}>
            {field.if_empty}
          </button>
        )}
        {field.choices?.map((choice, index) => (
          <button
            type="button"
            key={JSON.stringify(choice.value)}
            class={choice.warning ? "doubtful" : undefined}
            aria-pressed={draft.awaitsConfirmation ? isPicked(choice) : undefined}
            aria-keyshortcuts={draft.isOneTap && index < 9 ? String(index + 1) : undefined}
            onClick={() => pick(choice)}
          >
            {field.kind === "tile" && from ? (
              <Bearing from={from} to={choice.value as Tile} label={choice.label} />
            ) : (
              choice.label
            )}
          </button>
        ))}
        {field.kind === "target" && !field.optional && !draft.isRuling && !draft.option.refused && (
          <button type="button" class="link" onClick={() => controls.askAnyway(draft)}>
            Other…
          </button>
        )}
      </div>
    </fieldset>
  );
}

function Aim({ draft, field }: BlankProps) {
  const controls = useControls();
  const isPicked = ({ value }: Choice) => (draft.awaitsConfirmation ? value === draft.values[field.name] : undefined);
  const pick = (choice: Choice) => controls.fill(field, field.optional && isPicked(choice) ? undefined : choice.value);
  return (
    <fieldset class="blank aim">
      <legend>{caption({ draft, field })}</legend>
      <Figure parts={controls.table.view.figure ?? []} choices={field.choices ?? []} isPicked={isPicked} pick={pick} />
    </fieldset>
  );
}

function PlainField({ draft, field }: BlankProps) {
  const controls = useControls();
  return (
    <FormField
      field={field}
      label={caption({ draft, field })}
      value={draft.awaitsConfirmation ? draft.values[field.name] : undefined}
      set={(value) => controls.fill(field, value)}
      prompt={isOnMap(field) ? "Choose here or on the map" : undefined}
    />
  );
}

function MapTiles({ draft, field }: BlankProps) {
  const controls = useControls();
  const value = draft.values[field.name];
  const tiles = (value === undefined ? [] : field.kind === "tile" ? [value] : value) as Tile[];
  const picking = draft.mapBlank === field;
  const hint = field.kind === "tile" ? "Tap a tile on the map." : "Tap or paint tiles on the map.";
  const radius = field.kind === "tile" && draft.option.hint?.area;
  return (
    <fieldset class="blank">
      <legend>{caption({ draft, field })}</legend>
      <div class="chips">
        <output>
          {tiles.map((tile) => `[${tile.join(", ")}]`).join(" ") ||
            [picking && hint, field.if_empty && `If you pick none: ${field.if_empty}.`].filter(Boolean).join(" ")}
        </output>
        {!!radius && <span class="faint">{radius} ft around it</span>}
        {!picking && <PickOnMap draft={draft} field={field} />}
        {tiles.length > 0 && (
          <button type="button" onClick={() => controls.fill(field, undefined)}>
            Clear
          </button>
        )}
      </div>
    </fieldset>
  );
}

function PickOnMap({ draft, field }: BlankProps) {
  const controls = useControls();
  return (
    <button type="button" onClick={() => controls.open(draft.focusedOn(field))}>
      Pick on the map
    </button>
  );
}

function Path({ draft, field }: BlankProps) {
  const controls = useControls();
  const route = controls.route.value;
  return (
    <fieldset class="blank">
      <legend>{caption({ draft, field })}</legend>
      <div class="chips">
        <output>
          {route
            ? `${route.feet} ft.${draft.warnings.length > 0 ? "" : " Tap again to go."}`
            : "Tap a dotted tile on the map."}
          {!!route?.provokes.length && <strong class="warning"> This may provoke a reaction.</strong>}
        </output>
        {draft.mapBlank !== field && <PickOnMap draft={draft} field={field} />}
        {route && route !== controls.routes.via.value && (
          <button type="button" onClick={() => controls.routes.survey(draft.by, route)}>
            Waypoint
          </button>
        )}
      </div>
    </fieldset>
  );
}
