import { withTarget } from "../../model/options";
import { useControls } from "../../state/context";
import type { DraftFieldProps } from "./DraftField";
import { ChipPortrait, chipClass, useLikeliest } from "./targetChips";

/** `TargetsField` picks several creatures, on its chips or on the map. Where one may repeat, each tap adds it again. */
export function TargetsField({ draft, field }: DraftFieldProps) {
  const controls = useControls();
  const picked = (draft.values[field.name] ?? []) as string[];
  const { shown, more } = useLikeliest(field.choices ?? [], [...picked, ...(field.suggested ?? [])]);
  return (
    <fieldset class="blank">
      <legend>{field.label}</legend>
      <div class="chips">
        {shown.map((choice) => {
          const { value, label } = choice;
          const count = picked.filter((id) => id === value).length;
          return (
            <button
              type="button"
              key={String(value)}
              class={chipClass(choice, true)}
              aria-pressed={count > 0}
              data-repeats={field.repeats || undefined}
              onClick={() => controls.fill(field, withTarget(field, picked, String(value)))}
            >
              <ChipPortrait choice={choice} />
              {count > 1 ? `${label} ×${count}` : label}
            </button>
          );
        })}
        {more}
        {field.repeats && picked.length > 0 && (
          <button type="button" class="link" onClick={() => controls.fill(field, undefined)}>
            Clear
          </button>
        )}
      </div>
    </fieldset>
  );
}
