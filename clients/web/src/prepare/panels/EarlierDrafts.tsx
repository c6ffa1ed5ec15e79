import { useEffect, useState } from "preact/hooks";
import { counted } from "../../widgets/words";
import { useDesk } from "../desk";
import { type Earlier, earlierDrafts, MOST_EARLIER } from "../drawer";

export const when = (time: string | number) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** The drafts that this browser set aside when something took their place. */
export function EarlierDrafts() {
  const desk = useDesk();
  const [drafts, setDrafts] = useState<Earlier[]>([]);
  useEffect(() => void earlierDrafts().then(setDrafts), [desk.keepings.value]);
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
                {counted(draft.combatants.length, "combatants")} · before {before} · {when(until)}
              </small>
            </div>
            <button type="button" onClick={() => desk.replace(() => draft, "going back to an earlier draft")}>
              Go back to it
            </button>
          </li>
        ))}
      </ul>
    </div>
  );
}
