import { signal } from "@preact/signals";
import type { LineRef } from "../api/history";
import { readAddress } from "./replayAddress";

/**
 * `whyDialogLine` is the line that the Why dialog explains, or null while that is closed. The replay page names one in
 * the address.
 */
export const whyDialogLine = signal(takeFromAddress());

/** Takes the line out of the address, so that the dialog does not open again at each reload. */
function takeFromAddress(): LineRef | null {
  const { moment } = readAddress();
  if (!moment || (moment.event ?? moment.line) === undefined) return null;
  history.replaceState(history.state, "", location.pathname + location.hash);
  return moment;
}

export function openWhyDialog(moment: LineRef): void {
  whyDialogLine.value = moment;
}

export function closeWhyDialog(): void {
  whyDialogLine.value = null;
}
