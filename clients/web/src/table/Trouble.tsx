import { useControls } from "./context";

/** Why nothing can be done at the table just now. */
export function Trouble() {
  const { online, keptWaiting, asides } = useControls().table;
  if (online.value && !asides.outage.value) return null;
  return (
    <p class="offline" role="alert">
      {online.value
        ? "The server cannot save just now. Play goes on by itself once it can."
        : (keptWaiting.value ?? "Connection lost. Reconnecting…")}
    </p>
  );
}
