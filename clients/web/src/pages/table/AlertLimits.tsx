import { storedSignal } from "../../lib/localStorage";
import { isTv } from "../../lib/screen";
import { audible, muted } from "../../lib/speaker";
import { useWakeLock } from "../../lib/wakeLock";
import { useTable } from "../../state/context";
import { Icon } from "../../ui/Icon";

const isHandheld = matchMedia("(pointer: coarse)").matches;
const knowsOfSleep = storedSignal("counterturn.knowsOfSleep", false);

/**
 * `AlertLimits` keeps the screen on for as long as this seat may be waited for, since a page cannot wake a phone. It
 * tells a phone's owner what the browser does not allow.
 */
export function AlertLimits() {
  const { view, seat } = useTable();
  const inPlay = view.phase !== "ended";
  const maySleep = useWakeLock(inPlay && (isTv || seat.role !== "spectator"));
  if (!isHandheld || isTv || !inPlay || seat.role === "spectator") return null;
  const dismiss = () => {
    knowsOfSleep.value = true;
  };
  return (
    <>
      {!audible.value && !muted.value && <p class="silenced">Tap to allow sound</p>}
      {maySleep && !knowsOfSleep.value && (
        <p class="may-sleep">
          This page cannot keep your screen on{isSecureContext ? "" : " without HTTPS"}, and a sleeping phone does not
          chime. Turn off auto-lock while you play.
          <button type="button" class="quiet" aria-label="Got it" onClick={dismiss}>
            <Icon name="close" />
          </button>
        </p>
      )}
    </>
  );
}
