/** Calls back whenever a browser may allow what it refused: on each tap or key, and when the page is shown again. */
export function onEachChance(callback: () => void, signal?: AbortSignal): void {
  // An iPhone sends no click for a tap on plain text.
  for (const type of ["click", "touchend", "keyup", "visibilitychange"]) {
    document.addEventListener(type, () => document.hidden || callback(), { capture: true, signal });
  }
}
