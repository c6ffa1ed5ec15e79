import { useEffect } from "preact/hooks";
import { useControls } from "../table/context";
import type { Controls } from "./controls";

export function endsOnEnter({ table, menu, draft }: Controls): boolean {
  return table.isGm && !draft.value && !!menu.value && !menu.value.prompt && table.runs(menu.value.by);
}

function endTurn(controls: Controls): void {
  const menu = controls.menu.value;
  const ending = menu?.options.find(({ step }) => step.do === "end_turn");
  if (menu && ending && endsOnEnter(controls)) controls.choose(menu.by, ending);
}

/**
 * Escape drops the draft, and Enter ends a turn that the GM runs.
 * Any other key presses the button that names it in `aria-keyshortcuts`.
 */
export function useShortcuts(): void {
  const controls = useControls();
  useEffect(() => {
    function press(event: KeyboardEvent) {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat || event.defaultPrevented) return;
      if (document.querySelector("dialog[open]")) return;
      if (event.key === "Escape") controls.cancel();
      if (event.key === "Enter" && !(event.target as Element).closest("a, button, form, input, summary"))
        endTurn(controls);
      if (!/^\w$/.test(event.key) || (event.target as Element).matches("input:not([type=checkbox]), select")) return;
      const button = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${event.key.toLowerCase()}"]`);
      if (button) event.preventDefault();
      button?.click();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [controls]);
}
