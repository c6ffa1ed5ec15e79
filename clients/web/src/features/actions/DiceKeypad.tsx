import { isWide } from "../../lib/screen";
import { useControls } from "../../state/context";
import type { DraftFieldProps } from "./DraftField";

const MOST_KEYS = 20;

/**
 * `DiceKeypad` takes the faces of real dice, one after the other. Nothing is sent until it is confirmed, and until then
 * another key corrects the last die.
 */
export function DiceKeypad({ draft, field }: DraftFieldProps) {
  const controls = useControls();
  const dice = field.sides ?? [];
  const faces = (draft.values[field.name] ?? []) as number[];
  const current = Math.min(faces.length, dice.length - 1);
  const sides = dice[current] ?? 0;
  const enter = (face: number) => controls.fill(field, [...faces.slice(0, current), face]);

  function type(input: HTMLInputElement) {
    if (!input.value || !input.reportValidity()) return;
    enter(input.valueAsNumber);
    input.value = "";
  }

  return (
    <fieldset class="blank">
      <legend>{field.label}</legend>
      <div class="chips">
        {dice.map((die, index) => (
          <span key={`${index} ${die}`} class={index === current ? "die next" : "die"}>
            {faces[index] ?? `d${die}`}
          </span>
        ))}
        {(sides > MOST_KEYS || isWide.value) && (
          <input
            type="number"
            aria-label={`Face of the d${sides}`}
            min={1}
            max={sides}
            onChange={(event) => type(event.currentTarget)}
          />
        )}
        <button type="button" disabled={faces.length === 0} onClick={() => controls.fill(field, faces.slice(0, -1))}>
          Back
        </button>
      </div>
      {sides <= MOST_KEYS && (
        <div class="keypad">
          {Array.from({ length: sides }, (_, index) => index + 1).map((face) => (
            <button type="button" key={face} aria-pressed={face === faces[current]} onClick={() => enter(face)}>
              {face}
            </button>
          ))}
        </div>
      )}
    </fieldset>
  );
}
