import { useEffect, useState } from "preact/hooks";
import { onEachChance } from "./gestures";

/**
 * Keeps the screen on while that is `wanted`, and gives whether the browser has refused. Browsers allow it only over
 * HTTPS, may want a tap first, and let go whenever the page is hidden.
 */
export function useWakeLock(wanted: boolean): boolean {
  const [refused, setRefused] = useState(false);
  useEffect(() => {
    if (!wanted) return;
    const ended = new AbortController();
    let held = Promise.resolve<WakeLockSentinel | undefined>(undefined);
    const ask = () => {
      held = held.then(async (old) => {
        if (document.hidden || old?.released === false) return old;
        const lock = await navigator.wakeLock?.request?.("screen").catch(() => undefined);
        setRefused(!lock);
        return lock;
      });
    };
    ask();
    onEachChance(ask, ended.signal);
    return () => {
      ended.abort();
      held.then((lock) => lock?.release?.());
    };
  }, [wanted]);
  return wanted && refused;
}
