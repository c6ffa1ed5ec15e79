import type { Choice } from "../wire/types";

/** The parts that the figure has a place for. It faces the reader. */
const PARTS = ["head", "torso", "right_arm", "left_arm", "right_leg", "left_leg"];

export const isBodyPart = (value: unknown) => PARTS.includes(value as string);

interface Props {
  choices: Choice[];
  /** Undefined if a tap is not a selection, but sends. */
  isPicked(choice: Choice): boolean | undefined;
  pick(choice: Choice): void;
}

/** A body to aim at. A part that is not among the choices is drawn, but cannot be pressed. */
export function Figure({ choices, isPicked, pick }: Props) {
  return (
    <div class="figure aiming">
      {PARTS.map((part, index) => {
        const choice = choices.find(({ value }) => value === part);
        if (!choice) return <span key={part} data-part={part} />;
        return (
          <button
            type="button"
            key={part}
            data-part={part}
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
