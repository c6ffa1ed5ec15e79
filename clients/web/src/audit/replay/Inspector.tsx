import { useRef, useState } from "preact/hooks";
import { Gauges } from "../../widgets/Gauges";
import { Icon } from "../../widgets/Icon";
import { isUndone } from "../undone";
import { clock, Explanation } from "../why/Explanation";
import { addressText } from "./address";
import type { Projector } from "./projector";
import { linkTo } from "./window";

/** The current line, opened. */
export function Inspector({ projector }: { projector: Projector }) {
  const frame = projector.frame.value;
  if (!frame) return <aside class="inspector" aria-label="Why" />;
  const { archive } = projector;
  const { beat, chapter, view } = frame;
  const { first, last, rewinds } = projector.outline.value;
  const moment = { entry: chapter.n, event: beat?.line.event };
  const contestable = beat && !isUndone(beat.line, rewinds) && projector.isCurrent && chapter.n > first;
  const vitals = (beat?.who ?? []).flatMap((id) => (view.vitals[id] ? [{ id, ...view.vitals[id] }] : []));
  return (
    <aside class="inspector" aria-label="Why">
      {beat ? (
        <Explanation archive={archive} moment={moment} edition={last} />
      ) : (
        <p class="faint">This entry has no line for this seat.</p>
      )}
      {vitals.map(({ id, gauges, readied, effects }) => (
        <details key={id} class="standing">
          <summary>{view.tokens[id]?.name} at this moment</summary>
          <Gauges gauges={gauges} figure={view.figure} />
          <p class="faint">{[readied ?? [], effects].flat().join(" · ")}</p>
        </details>
      ))}
      <footer>
        <small>
          Entry {chapter.n}, at {clock(chapter.time)} · <code title={chapter.hash}>{chapter.hash.slice(0, 12)}</code>
        </small>
        <div class="chips">
          <Share key={linkTo(projector)} link={linkTo(projector)} />
          {archive.served && contestable && (
            <a class="button" href={`/t/${archive.served.table}${addressText({ moment })}`}>
              <Icon name="flag" />
              Take it to the table
            </a>
          )}
        </div>
      </footer>
    </aside>
  );
}

function Share({ link }: { link: string }) {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);

  // Over plain http there is no `navigator.clipboard`.
  function copy() {
    field.current?.select();
    setCopied(document.execCommand("copy"));
  }

  return (
    <div class="share">
      <input ref={field} readOnly aria-label="Link to this moment" value={link} />
      <button type="button" onClick={copy}>
        <Icon name="link" />
        {copied ? "Copied" : "Copy link"}
      </button>
    </div>
  );
}
