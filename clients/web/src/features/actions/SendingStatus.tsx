import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { inSentence } from "../../lib/text";
import { useTable } from "../../state/context";

/** `SendingStatus` names the commands that are on their way to the server. */
export function SendingStatus() {
  const { pending, online } = useTable();
  const labels = pending.commands.value.map(({ label }) => inSentence(label));
  const waitsForConnection = labels.length > 0 && !online.value;

  // Closing the page would drop what has not gone yet, so the browser is made to ask first.
  useEffect(() => {
    if (!waitsForConnection) return;
    const askFirst = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", askFirst);
    return () => removeEventListener("beforeunload", askFirst);
  }, [waitsForConnection]);

  return (
    <p class="sending" aria-live="polite">
      {labels.length > 0 && `Sending: ${labels.join(", ")}`}
      {waitsForConnection && <small>Waiting for the connection</small>}
    </p>
  );
}

/** Controls that take no press while a command is on its way. They keep their places and the keyboard's focus. */
export function LockedWhileSending({ children }: { children: ComponentChildren }) {
  const busy = useTable().pending.busy.value;

  function dropClick(click: Event) {
    // A dialog covers the page, so it must stay possible to close it.
    if (!busy || (click.target as Element).closest("dialog")) return;
    click.preventDefault();
    click.stopPropagation();
  }

  return (
    <fieldset class="lockable" aria-disabled={busy} onClickCapture={dropClick}>
      {children}
    </fieldset>
  );
}
