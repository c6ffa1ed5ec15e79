/** What kind of screen this is. `?tv` needs no touch. `?tv=clear` is the same on a transparent ground, or one part is. */
import { signal } from "@preact/signals";

const query = new URLSearchParams(location.search);
/** With `?as=SEAT`, the GM sees what that seat does. */
export const viewedSeat = query.get("as");

const tv = query.get("tv");
export const isTv = tv !== null;
export const tvPart = (["clear", "map", "order", "blow", "interrupts"] as const).find((part) => part === tv) ?? "all";

const width = matchMedia("(min-width: 1024px)");
export const isWide = signal(width.matches);
width.addEventListener("change", () => {
  isWide.value = width.matches;
});
