/** What kind of screen this is. `?tv` needs no touch, and `?tv=clear` is the same on a transparent ground. */
import { signal } from "@preact/signals";

const tv = new URLSearchParams(location.search).get("tv");
export const isTv = tv !== null;
export const tvGround = tv === "clear" ? "clear" : "opaque";

const width = matchMedia("(min-width: 1024px)");
export const isWide = signal(width.matches);
width.addEventListener("change", () => {
  isWide.value = width.matches;
});
