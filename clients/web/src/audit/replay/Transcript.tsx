import { useEffect, useRef } from "preact/hooks";
import type { Line } from "../../wire/types";
import { Sentence } from "../Sentence";
import { isUndone } from "../undone";
import { type Projector, REACH } from "./projector";
import { compare } from "./script";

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

/** The list moves on in strides, so that it holds still under a finger. */
const STRIDE = REACH / 3;

export function Transcript({ projector }: { projector: Projector }) {
  const list = useRef<HTMLOListElement>(null);
  const outline = projector.outline.value;
  const moment = projector.moment.value;
  const { rows, earlier, later } = projector.listing.value;
  const here = rows.findLastIndex((row) => compare(row, moment) <= 0);
  const middle = here - (here % STRIDE);
  const start = Math.max(0, middle - REACH + STRIDE);
  const shown = rows.slice(start, middle + REACH);
  const [top, bottom, current] = [shown[0], shown.at(-1), rows[here]];

  useEffect(() => {
    const line = list.current?.querySelector<HTMLElement>("[aria-current=true]");
    line?.parentElement?.scrollIntoView({ block: "nearest" });
    if (list.current?.contains(document.activeElement)) line?.focus({ preventScroll: true });
  }, [current, top]);

  return (
    <aside class="transcript" aria-label="Story">
      <Filters projector={projector} />
      <div class="scroll">
        {top && (start > 0 || earlier) && (
          <button type="button" onClick={() => projector.seek(top)}>
            Go on earlier
          </button>
        )}
        <ol ref={list} aria-label="Narration">
          {shown.map((row, index) => (
            <li key={`${row.entry}.${row.line}`} class={start + index > here ? "ahead" : undefined}>
              <small>{row.entry !== shown[index - 1]?.entry && row.entry}</small>
              <Sentence
                line={row.told}
                undone={isUndone(row.told, outline.rewinds)}
                current={row === current}
                tabbable={row === (current ?? top)}
                pick={() => projector.seek(row)}
              />
            </li>
          ))}
        </ol>
        {bottom && (bottom !== rows.at(-1) || later) && (
          <button type="button" onClick={() => projector.seek(bottom)}>
            Go on later
          </button>
        )}
        {!top && <p class="faint">{earlier || later ? "Looking…" : "No line matches."}</p>}
      </div>
    </aside>
  );
}

function Filters({ projector }: { projector: Projector }) {
  const { who, kind } = projector.filter.value;
  return (
    <div class="filters">
      <select
        aria-label="Combatant"
        value={who}
        onChange={(event) => projector.narrow({ who: event.currentTarget.value })}
      >
        <option value="">Everybody</option>
        {projector.outline.value.combatants.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </select>
      <select
        aria-label="Kind"
        value={kind}
        onChange={(event) => projector.narrow({ kind: event.currentTarget.value })}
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
