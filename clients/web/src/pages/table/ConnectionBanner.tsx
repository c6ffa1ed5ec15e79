import { useControls } from "../../state/context";

/** `ConnectionBanner` says that the connection is lost, or that the server cannot save. */
export function ConnectionBanner() {
  const { online, waitingReason, unlogged } = useControls().table;
  if (online.value && !unlogged.outage.value) return null;
  return (
    <p class="offline" role="alert">
      {online.value
        ? "The server cannot save just now. Play goes on by itself once it can."
        : (waitingReason.value ?? "Connection lost. Reconnecting…")}
    </p>
  );
}
