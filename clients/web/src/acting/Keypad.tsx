import { useControls } from "../table/context";
import { isWide } from "../table/screen";
import type { BlankProps } from "./Blank";

const MOST_KEYS = 20;

/** Real dice, entered one after the other: a key for each face, and a field where there is a keyboard. */
export function Keypad({ draft, field }: BlankProps) {
  const controls = useControls();
  const dice = field.sides ?? [];
  const faces = (draft.values[field.name] ?? []) as number[];
  const sides = dice[faces.length];
  const enter = (face: number) => controls.fill(field, [...faces, face]);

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
          <span key={`${index} ${die}`} class={index === faces.length ? "die next" : "die"}>
            {faces[index] ?? `d${die}`}
          </span>
        ))}
        {sides !== undefined && (sides > MOST_KEYS || isWide.value) && (
          <input
            type="number"
            aria-label={`Face of the d${sides}`}
            min={1}
            max={sides}
            onChange={(event) => type(event.currentTarget)}
          />
        )}
        {faces.length > 0 && (
          <button type="button" onClick={() => controls.fill(field, faces.slice(0, -1))}>
            Back
          </button>
        )}
      </div>
      {sides !== undefined && sides <= MOST_KEYS && (
        <div class="keypad">
          {Array.from({ length: sides }, (_, index) => index + 1).map((face) => (
            <button type="button" key={face} aria-disabled={controls.busy.value} onClick={() => enter(face)}>
              {face}
            </button>
          ))}
        </div>
      )}
    </fieldset>
  );
}
