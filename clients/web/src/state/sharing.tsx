import { signal } from "@preact/signals";
import type { LineRef } from "../api/history";
import { Icon } from "../ui/Icon";
import type { Line } from "../wire/types";

const LABEL = "Share this moment";
const NO_MOMENTS: (Line["kind"] | undefined)[] = ["turn", "chat", "contest", "rewind", "refusal"];

/** `sharedLine` is a line of the exchange that is being shared, or null while that dialog is closed. */
export const sharedLine = signal<LineRef | null>(null);

/** `ShareButton` opens the dialog of `Sharing` on the exchange around a line. */
export function ShareButton({ line, inWords }: { line: Partial<Line> & { entry: number }; inWords?: boolean }) {
  if (line.lasting || NO_MOMENTS.includes(line.kind)) return null;
  const share = () => {
    sharedLine.value = { entry: line.entry, event: line.event };
  };
  return (
    <button type="button" class="quiet share-moment" aria-label={LABEL} title={LABEL} onClick={share}>
      <Icon name="share" />
      {inWords && LABEL}
    </button>
  );
}
