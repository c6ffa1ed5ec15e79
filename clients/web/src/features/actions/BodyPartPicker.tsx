import type { Choice } from "../../wire/types";

interface Props {
  /** The part for each of the figure's six places, as the view lists them. */
  parts: string[];
  choices: Choice[];
  /** Undefined if a tap is not a selection, but sends. */
  isPicked(choice: Choice): boolean | undefined;
  pick(choice: Choice): void;
}

/** `BodyPartPicker` draws a body to aim at. A part that is not among the choices is drawn, but cannot be pressed. */
export function BodyPartPicker({ parts, choices, isPicked, pick }: Props) {
  return (
    <div class="figure aiming">
      {parts.map((part, index) => {
        const choice = choices.find(({ value }) => value === part);
        if (!choice) return <span key={part} data-part={index} />;
        return (
          <button
            type="button"
            key={part}
            data-part={index}
            aria-pressed={isPicked(choice)}
            aria-keyshortcuts={String(index + 1)}
            onClick={() => pick(choice)}
          >
            {choice.label}
          </button>
        );
      })}
    </div>
  );
}
