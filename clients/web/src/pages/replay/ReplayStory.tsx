import { useEffect, useRef } from "preact/hooks";
import { Portrait } from "../../map/Portrait";
import { isUndone } from "../../model/undone";
import { ShareButton } from "../../state/sharing";
import { LineButton } from "../../ui/LineButton";
import type { Line } from "../../wire/types";
import { compareMoments } from "./linePages";
import type { Playback } from "./playback";
import { LINES_AROUND } from "./playback";
import { byExchange, lineByLine } from "./storyItems";

const KINDS: Record<Line["kind"], string> = {
  act: "Declarations",
  roll: "Rolls",
  outcome: "Outcomes",
  harm: "Wounds",
  turn: "Turns",
  refusal: "Refusals",
  contest: "Contests",
  ruling: "Rulings",
  rewind: "Rewinds",
  chat: "Chat",
  note: "Other changes",
};

/** The list shifts by this many lines at once, so that it mostly holds still under a finger. */
const SCROLL_STEP = LINES_AROUND / 3;

/** `ReplayStory` lists the exchanges around the current line, or the lines that pass a filter. Picking one seeks to it. */
export function ReplayStory({ playback }: { playback: Playback }) {
  const list = useRef<HTMLOListElement>(null);
  const outline = playback.outline.value;
  const view = playback.frame.value?.view;
  const moment = playback.moment.value;
  const { rows, earlier, later } = playback.listing.value;
  const here = rows.findLastIndex((row) => compareMoments(row, moment) <= 0);
  const middle = here - (here % SCROLL_STEP);
  const start = Math.max(0, middle - LINES_AROUND + SCROLL_STEP);
  const shown = rows.slice(start, middle + LINES_AROUND);
  const [top, bottom, current] = [shown[0], shown.at(-1), rows[here]];
  const { who, kind } = playback.filter.value;
  const items = who || kind ? lineByLine(shown) : byExchange(shown, current, outline);

  useEffect(() => {
    const line = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    line?.parentElement?.scrollIntoView({ block: "nearest" });
    if (list.current?.contains(document.activeElement)) line?.focus({ preventScroll: true });
  }, [current, top]);

  return (
    <aside class="transcript" aria-label="Story">
      <Filters playback={playback} />
      <div class="scroll">
        {top && (start > 0 || earlier) && (
          <button type="button" onClick={() => playback.seek(top)}>
            Go on earlier
          </button>
        )}
        <ol ref={list} aria-label="Narration">
          {items.map(({ key, row, line, detail, opened }, index) => (
            <li key={key} data-detail={detail} class={compareMoments(row, moment) > 0 && !opened ? "ahead" : undefined}>
              <small>{!detail && row.entry !== items[index - 1]?.row.entry && row.entry}</small>
              <LineButton
                line={line}
                undone={isUndone(row.content, outline.rewinds)}
                current={row === current && !opened}
                tabbable={current ? row === current && !opened : index === 0}
                pick={() => playback.seek(row)}
              >
                {view && line.kind === "turn" && <Portrait view={view} id={line.who ?? ""} />}
              </LineButton>
              {row === current && !opened && playback.source.server && <ShareButton line={row.content} />}
            </li>
          ))}
        </ol>
        {bottom && (bottom !== rows.at(-1) || later) && (
          <button type="button" onClick={() => playback.seek(bottom)}>
            Go on later
          </button>
        )}
        {!top && <p class="faint">{earlier || later ? "Looking…" : "No line matches."}</p>}
      </div>
    </aside>
  );
}

function Filters({ playback }: { playback: Playback }) {
  const { who, kind } = playback.filter.value;
  return (
    <div class="filters">
      <select
        aria-label="Combatant"
        value={who}
        onChange={(event) => playback.setFilter({ who: event.currentTarget.value })}
      >
        <option value="">Everybody</option>
        {playback.outline.value.combatants.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <select
        aria-label="Kind"
        value={kind}
        onChange={(event) => playback.setFilter({ kind: event.currentTarget.value })}
      >
        <option value="">Everything</option>
        {Object.entries(KINDS).map(([id, name]) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
    </div>
  );
}
