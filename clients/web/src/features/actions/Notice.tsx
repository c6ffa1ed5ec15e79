import { useState } from "preact/hooks";
import { useTable } from "../../state/context";
import { openWhyDialog } from "../../state/whyDialog";
import { Icon } from "../../ui/Icon";

/**
 * `Notice` shows the latest refusal or error. Without one, it shows a player's refusal for as long as the GM may still
 * allow it.
 */
export function Notice() {
  const table = useTable();
  const { notice, refused, offer } = table;
  const { appeal } = offer.value;
  const [dismissed, setDismissed] = useState<number | null>(null);

  if (notice.value) {
    const entry = refused.value?.notice === notice.value ? refused.value.entry : null;
    const dismiss = () => {
      notice.value = null;
    };
    return <Message text={notice.value} entry={entry} dismiss={dismiss} />;
  }
  if (!appeal || table.isGm || appeal.entry === dismissed) return null;
  const text = `${appeal.text} The GM sees this, and may allow it.`;
  return <Message text={text} entry={appeal.entry} dismiss={() => setDismissed(appeal.entry)} />;
}

/** Shows one notice. A logged refusal has an `entry`, and gets a button to explain and contest it. */
function Message({ text, entry, dismiss }: { text: string; entry: number | null; dismiss(): void }) {
  return (
    <div class="problem" role="alert" data-meaning={text}>
      <p>{text}</p>
      {entry && (
        <button type="button" class="appeal" onClick={() => openWhyDialog({ entry, line: 0 })}>
          Why?
        </button>
      )}
      <button type="button" class="quiet" aria-label="Dismiss" onClick={dismiss}>
        <Icon name="close" />
      </button>
    </div>
  );
}
