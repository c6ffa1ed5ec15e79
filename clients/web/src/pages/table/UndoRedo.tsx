import { isWide } from "../../lib/screen";
import { useControls } from "../../state/context";
import { Icon } from "../../ui/Icon";
import type { Option } from "../../wire/types";

const BUTTONS = [
  { does: "undo", label: "Undo", shortcut: "u" },
  { does: "redo", label: "Redo", shortcut: "r" },
] as const;

export const isUndoOrRedo = ({ step }: Option) => BUTTONS.some(({ does }) => does === step.do);

/** The GM's Undo and Redo. Both are always drawn, so that neither ever slides into the other's place. */
export function UndoRedo() {
  const controls = useControls();
  return (
    <div class="segments undo-redo" data-meaning={controls.table.head.value?.n}>
      {BUTTONS.map(({ does, label, shortcut }) => {
        const option = controls.gmMenu.value?.options.find(({ step }) => step.do === does);
        return (
          <button
            type="button"
            key={does}
            aria-label={label}
            title={option?.label}
            data-do={option && does}
            aria-disabled={!option || controls.busy.value}
            aria-keyshortcuts={shortcut}
            onClick={() => option && controls.choose("gm", option)}
          >
            {isWide.value ? label : <Icon name={does} />}
          </button>
        );
      })}
    </div>
  );
}
