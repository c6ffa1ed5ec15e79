import { openWhyDialog } from "../../state/whyDialog";
import { Icon } from "../../ui/Icon";
import type { Line } from "../../wire/types";
import { useIsOwnSeat } from "./hooks";

/** Tab stops only at so many of the latest lines. The replay's arrow keys reach the others. */
const TAB_STOPS = 12;

const SELF_EVIDENT: Line["kind"][] = ["chat", "contest", "turn"];

/** `WhyButton` stands beside a line of the story, and opens the Why dialog on it. */
export function WhyButton({ line, fromEnd }: { line: Line; fromEnd: number }) {
  if (!useIsOwnSeat() || SELF_EVIDENT.includes(line.kind)) return null;
  return (
    <button
      type="button"
      class="ask-why"
      aria-label="Why?"
      title={`Why: ${line.text}`}
      tabindex={fromEnd > TAB_STOPS ? -1 : 0}
      onClick={() => openWhyDialog({ entry: line.entry, event: line.event })}
    >
      <Icon name="why" />
    </button>
  );
}
