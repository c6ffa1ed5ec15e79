import { useEffect } from "preact/hooks";
import { useControls } from "../table/context";

/** Escape drops the draft. Any other key presses the button that names it in `aria-keyshortcuts`. */
export function useShortcuts(): void {
  const controls = useControls();
  useEffect(() => {
    function press(event: KeyboardEvent) {
      if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
      if (document.querySelector("dialog[open]")) return;
      if (event.key === "Escape") controls.cancel();
      if (!/^\w$/.test(event.key) || (event.target as Element).matches("input:not([type=checkbox]), select")) return;
      const button = document.querySelector<HTMLElement>(`[aria-keyshortcuts="${event.key.toLowerCase()}"]`);
      if (button) event.preventDefault();
      button?.click();
    }
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [controls]);
}
