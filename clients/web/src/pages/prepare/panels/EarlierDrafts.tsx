import { useEffect, useState } from "preact/hooks";
import { counted, formatDateTime } from "../../../lib/text";
import type { EarlierDraft } from "../draftStorage";
import { earlierDrafts, MOST_EARLIER } from "../draftStorage";
import { useEditor } from "../editorState";

/** The drafts that this browser set aside when something took their place. */
export function EarlierDrafts() {
  const editor = useEditor();
  const [drafts, setDrafts] = useState<EarlierDraft[]>([]);
  useEffect(() => void earlierDrafts().then(setDrafts), [editor.libraryChanges.value]);
  if (drafts.length === 0) return null;
  return (
    <div class="passage">
      <h3>Earlier drafts</h3>
      <p class="faint">This browser keeps the last {MOST_EARLIER}.</p>
      <ul class="rows" aria-label="Earlier drafts">
        {drafts.map(({ draft, until, before }) => (
          <li key={until}>
            <div>
              <b>{draft.title || "Untitled encounter"}</b>
              <br />
              <small>
                {counted(draft.combatants.length, "combatants")} · before {before} · {formatDateTime(until)}
              </small>
            </div>
            <button type="button" onClick={() => editor.replace(() => draft, "going back to an earlier draft")}>
              Go back to it
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
