import { FormField } from "../../forms/FormField";
import { sameJson } from "../../lib/json";
import type { CommandDraft } from "../../model/commandDraft";
import { hazardWarning } from "../../model/hazards";
import { isPickedOnMap } from "../../model/options";
import type { Tile } from "../../model/tiles";
import { sameTile, toggleTile } from "../../model/tiles";
import { useControls } from "../../state/context";
import type { Choice, Field } from "../../wire/types";
import { BodyPartPicker } from "./BodyPartPicker";
import { DiceKeypad } from "./DiceKeypad";
import { DirectionArrow } from "./DirectionArrow";
import { TargetsField } from "./TargetsField";
import { ChipPortrait, chipClass, useLikeliest } from "./targetChips";

/** Choices that take more letters than this are a drop-down list, and tiles are left to the map. */
const MOST_LETTERS_ON_CHIPS = 80;

export interface DraftFieldProps {
  draft: CommandDraft;
  field: Field;
}

/**
 * `DraftField` picks the quickest control for a field of the open draft: chips, the dice keypad, the map, or else a
 * plain `FormField`.
 */
export function DraftField(props: DraftFieldProps) {
  const { kind, choices = [] } = props.field;
  const { figure = [], no_map } = useControls().table.view;
  if (kind === "faces") return <DiceKeypad {...props} />;
  if (kind === "path") return <PathField {...props} />;
  if (kind === "targets") return <TargetsField {...props} />;
  if (kind === "target" && no_map) return <ChipsField {...props} />;
  if (props.field.prices?.length) return <ChipsField {...props} field={withBareChoices(props.field)} />;
  if (kind === "flag" || kind === "number" || kind === "text") return <PlainField {...props} />;
  if (choices.length > 1 && choices.every(({ value }) => figure.includes(value as string)))
    return <BodyPartField {...props} />;
  const letters = choices.map(({ label }) => label).join("").length;
  if (letters > 0 && letters <= MOST_LETTERS_ON_CHIPS) return <ChipsField {...props} />;
  return kind === "tile" || kind === "tiles" ? <TilesField {...props} /> : <PlainField {...props} />;
}

/** The form's button shows the price of what is picked, so the chips need only the values. */
function withBareChoices(field: Field): Field {
  return { ...field, choices: field.choices?.map((choice) => ({ ...choice, label: String(choice.value) })) };
}

function caption({ draft, field }: DraftFieldProps): string {
  if (!draft.awaitsConfirmation) return `${draft.option.label}: ${field.label.toLowerCase()}`;
  return field.optional && !field.if_empty ? `${field.label} (optional)` : field.label;
}

function ChipsField({ draft, field }: DraftFieldProps) {
  const controls = useControls();
  const value = draft.values[field.name];
  const from = controls.table.view.tokens[draft.by]?.at;
  const isTarget = field.kind === "target";
  const { shown, more } = useLikeliest(field.choices ?? [], [value]);
  const sends = field === controls.finalTarget.value;
  const several = field.kind === "tiles";
  const isPicked = (choice: Choice) =>
    several
      ? ((value ?? []) as Tile[]).some((tile) => sameTile(tile, choice.value as Tile))
      : sameJson(value, choice.value);

  function pick(choice: Choice) {
    if (several) controls.fill(field, toggleTile(value as Tile[] | undefined, choice.value as Tile));
    else controls.fill(field, field.optional && isPicked(choice) ? undefined : choice.value);
  }

  return (
    <fieldset class="blank">
      <legend>{sends && !draft.isOneTap ? `${field.label}: a tap attacks` : caption({ draft, field })}</legend>
      <div class="chips">
        {field.if_empty && (
          <button type="button" aria-pressed={value === undefined} onClick={() => controls.fill(field, undefined)}>
            {field.if_empty}
          </button>
        )}
        {(isTarget ? shown : field.choices)?.map((choice, index) => (
          <button
            type="button"
            key={JSON.stringify(choice.value)}
            class={chipClass(choice, isTarget)}
            aria-pressed={draft.awaitsConfirmation ? isPicked(choice) : undefined}
            aria-keyshortcuts={(draft.isOneTap || sends) && index < 9 ? String(index + 1) : undefined}
            onClick={() => pick(choice)}
          >
            {isTarget && <ChipPortrait choice={choice} />}
            {field.kind === "tile" && from ? (
              <DirectionArrow from={from} to={choice.value as Tile} label={choice.label} />
            ) : (
              choice.label
            )}
          </button>
        ))}
        {isTarget && more}
        {sends && <AimFirst draft={draft} field={field} />}
        {isTarget && !more && !field.optional && !draft.isRuling && !draft.option.refused && (
          <button type="button" class="link" onClick={() => controls.askAnyway(draft)}>
            Other…
          </button>
        )}
      </div>
    </fieldset>
  );
}

/** Opens the fields that follow from the target, such as the part to aim at, without sending the attack. */
function AimFirst({ draft, field }: DraftFieldProps) {
  const controls = useControls();
  const aimed = draft.with(field, field.choices?.[0]?.value);
  const next = aimed.open.find((other) => !draft.fields.includes(other));
  if (!next) return null;
  return (
    <button type="button" class="link" onClick={() => controls.open(aimed)}>
      Pick the {next.label.toLowerCase()}…
    </button>
  );
}

function BodyPartField({ draft, field }: DraftFieldProps) {
  const controls = useControls();
  const isPicked = ({ value }: Choice) => (draft.awaitsConfirmation ? value === draft.values[field.name] : undefined);
  const pick = (choice: Choice) => controls.fill(field, field.optional && isPicked(choice) ? undefined : choice.value);
  return (
    <fieldset class="blank aim">
      {/* The corner beside the head has no room for the option's name. */}
      <legend>{draft.awaitsConfirmation ? caption({ draft, field }) : field.label}</legend>
      <BodyPartPicker
        parts={controls.table.view.figure ?? []}
        choices={field.choices ?? []}
        isPicked={isPicked}
        pick={pick}
      />
    </fieldset>
  );
}

function PlainField({ draft, field }: DraftFieldProps) {
  const controls = useControls();
  return (
    <FormField
      field={field}
      label={caption({ draft, field })}
      value={draft.awaitsConfirmation ? draft.values[field.name] : undefined}
      set={(value) => controls.fill(field, value)}
      prompt={isPickedOnMap(field) && !controls.table.view.no_map ? "Choose here or on the map" : undefined}
    />
  );
}

function TilesField({ draft, field }: DraftFieldProps) {
  const controls = useControls();
  const value = draft.values[field.name];
  const tiles = (value === undefined ? [] : field.kind === "tile" ? [value] : value) as Tile[];
  const picking = draft.mapField === field;
  const hint = field.kind === "tile" ? "Tap a tile on the map." : "Tap or paint tiles on the map.";
  return (
    <fieldset class="blank">
      <legend>{caption({ draft, field })}</legend>
      <div class="chips">
        <output>
          {tiles.map((tile) => `[${tile.join(", ")}]`).join(" ") ||
            [picking && hint, field.if_empty && `If you pick none: ${field.if_empty}.`].filter(Boolean).join(" ")}
        </output>
        {field.area && <span class="faint">{areaInWords(field.area)}</span>}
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

const areaInWords = ([shape, feet]: NonNullable<Field["area"]>) =>
  shape === "burst" ? `${feet} ft around it` : `${feet} ft ${shape}`;

function PickOnMap({ draft, field }: DraftFieldProps) {
  const controls = useControls();
  return (
    <button type="button" onClick={() => controls.open(draft.focusedOn(field))}>
      Pick on the map
    </button>
  );
}

function PathField({ draft, field }: DraftFieldProps) {
  const controls = useControls();
  const route = controls.route.value;
  return (
    <fieldset class="blank">
      <legend>{caption({ draft, field })}</legend>
      <div class="chips">
        <output>
          {route
            ? `${route.feet} ft.${draft.warnings.length > 0 ? "" : " Tap again to go."}`
            : `Tap a ${controls.routes.found.value.length > 0 ? "dotted " : ""}tile on the map.`}
          {!!route?.provokes.length && <strong class="warning"> This may provoke a reaction.</strong>}
          {route && hazardWarning(route) && <strong class="warning"> {hazardWarning(route)}</strong>}
        </output>
        {draft.mapField !== field && <PickOnMap draft={draft} field={field} />}
        {route && route !== controls.routes.via.value && (
          <button type="button" onClick={() => controls.routes.refresh(draft.by, route)}>
            Waypoint
          </button>
        )}
      </div>
    </fieldset>
  );
}
