import { useRef, useState } from "preact/hooks";
import { Explanation } from "../../features/why/Explanation";
import { serverPath } from "../../lib/serverPath";
import { formatTime } from "../../lib/text";
import { isUndone } from "../../model/undone";
import { addressText } from "../../state/replayAddress";
import { Gauges } from "../../ui/Gauges";
import { Icon } from "../../ui/Icon";
import { linkTo } from "./keysAndAddressBar";
import type { Playback } from "./playback";

/** `WhyPane` explains the replay's current line, and gives a link to it. */
export function WhyPane({ playback }: { playback: Playback }) {
  const frame = playback.frame.value;
  if (!frame) return <aside class="inspector" aria-label="Why" />;
  const { source } = playback;
  const { replayLine, replayEntry, view } = frame;
  const { first, last, rewinds } = playback.outline.value;
  const moment = { entry: replayEntry.n, event: replayLine?.line.event };
  const contestable = replayLine && !isUndone(replayLine.line, rewinds) && playback.isCurrent && replayEntry.n > first;
  const vitals = (replayLine?.who ?? []).flatMap((id) => (view.vitals[id] ? [{ id, ...view.vitals[id] }] : []));
  return (
    <aside class="inspector" aria-label="Why">
      {replayLine ? (
        <Explanation source={source} moment={moment} version={last} />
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
          Entry {replayEntry.n}, at {formatTime(replayEntry.time)} ·{" "}
          <code title={replayEntry.hash}>{replayEntry.hash.slice(0, 12)}</code>
        </small>
        <div class="chips">
          <ShareLink key={linkTo(playback)} link={linkTo(playback)} />
          {source.server && contestable && (
            <a class="button" href={serverPath(`t/${source.server.table}${addressText({ moment })}`)}>
              <Icon name="flag" />
              Take it to the table
            </a>
          )}
        </div>
      </footer>
    </aside>
  );
}

function ShareLink({ link }: { link: string }) {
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
