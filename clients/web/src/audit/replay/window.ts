/** How the window follows and drives a replay: its keys, its title and its address. */
import { effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { addressText } from "./address";
import type { Projector } from "./projector";

/** Browsers refuse a page that rewrites its address too often. */
const ADDRESS_PAUSE_MS = 350;

export function useKeys(projector: Projector, watching: boolean): void {
  useEffect(() => {
    const deeds: Record<string, () => void> = {
      ArrowLeft: () => projector.step(-1),
      ArrowRight: () => projector.step(1),
      Home: () => projector.toStart(),
      End: () => projector.toEnd(),
      " ": () => projector.togglePlay(),
    };
    function press(event: KeyboardEvent) {
      const deed = deeds[event.key];
      const ownsKey = event.key === " " ? "input, select, summary, button:not(.sentence)" : "input, select";
      if (!deed || event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).closest(ownsKey)) return;
      event.preventDefault();
      deed();
    }
    if (watching) addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [projector, watching]);
}

export function linkTo({ archive, moment, filter }: Projector, following = false): string {
  const address = { moment: following ? undefined : moment.value, viewer: archive.served?.viewer, ...filter.value };
  return location.href.replace(/[?#].*/, "") + addressText(address);
}

export function useAddressBar(projector: Projector): void {
  useEffect(() => {
    document.title = `${projector.outline.value.title} · Replay · Counterturn`;
    return effect(() => {
      const link = linkTo(projector, projector.following.value);
      const pause = setTimeout(() => history.replaceState(null, "", link), ADDRESS_PAUSE_MS);
      return () => clearTimeout(pause);
    });
  }, [projector]);
}
