/** How the window follows and drives a replay: its keys, its title and its address. */

import { effect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { pagePath } from "../../lib/serverPath";
import { addressText, writeAddress } from "../../state/replayAddress";
import type { Playback } from "./playback";

/** Browsers refuse a page that rewrites its address too often. */
const ADDRESS_PAUSE_MS = 350;

export function usePlaybackKeys(playback: Playback, watching: boolean): void {
  useEffect(() => {
    const actions: Record<string, () => void> = {
      ArrowLeft: () => playback.step(-1),
      ArrowRight: () => playback.step(1),
      Home: () => playback.toStart(),
      End: () => playback.toEnd(),
      " ": () => playback.togglePlay(),
    };
    function press(event: KeyboardEvent) {
      const action = actions[event.key];
      const ownsKey = event.key === " " ? "input, select, summary, button:not(.sentence)" : "input, select";
      if (!action || event.ctrlKey || event.metaKey || event.altKey || (event.target as Element).closest(ownsKey))
        return;
      event.preventDefault();
      action();
    }
    if (watching) addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  }, [playback, watching]);
}

/** The link to the current line, at the address by which the players reach the server. */
export function linkTo({ outline, lineRef, filter }: Playback): string {
  const page = location.href.replace(/[?#].*/, "");
  const { address } = outline.value;
  return (address ? `${address}/${pagePath()}` : page) + addressText({ moment: lineRef.value, ...filter.value });
}

export function useAddressBar(playback: Playback): void {
  useEffect(() => {
    document.title = `${playback.outline.value.title} · Replay · Counterturn`;
    return effect(() => {
      const { source, following, lineRef, filter } = playback;
      const moment = following.value ? undefined : lineRef.value;
      const address = { moment, viewer: source.server?.viewer, ...filter.value };
      const pause = setTimeout(() => writeAddress(address), ADDRESS_PAUSE_MS);
      return () => clearTimeout(pause);
    });
  }, [playback]);
}
