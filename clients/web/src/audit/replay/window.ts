/** How the window follows and drives a replay: its keys, its title and its address. */
import { effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { addressText, writeAddress } from "./address";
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

/** The link to the current line, at the address by which the players reach the server. */
export function linkTo({ outline, lineName, filter }: Projector): string {
  const page = location.href.replace(/[?#].*/, "");
  const { address } = outline.value;
  return (address ? address + location.pathname : page) + addressText({ moment: lineName.value, ...filter.value });
}

export function useAddressBar(projector: Projector): void {
  useEffect(() => {
    document.title = `${projector.outline.value.title} · Replay · Counterturn`;
    return effect(() => {
      const { archive, following, lineName, filter } = projector;
      const moment = following.value ? undefined : lineName.value;
      const address = { moment, viewer: archive.served?.viewer, ...filter.value };
      const pause = setTimeout(() => writeAddress(address), ADDRESS_PAUSE_MS);
      return () => clearTimeout(pause);
    });
  }, [projector]);
}
