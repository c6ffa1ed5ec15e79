import type { ComponentChildren } from "preact";
import type { HistorySource, LineRef } from "../../api/history";
import { formatTime } from "../../lib/text";
import { useRequest } from "../../lib/useRequest";
import { byItsDice } from "../../model/plainWords";
import { ErrorMessage } from "../../ui/ErrorMessage";
import type { Cause, Why, WhyNot } from "../../wire/types";
import { Citation } from "./Citation";
import { RollBreakdown } from "./RollBreakdown";

/** How long a line must stay current before it is explained, so that scrubbing past it sends no request. */
const PAUSE_MS = 80;

interface Props {
  source: HistorySource;
  moment: LineRef;
  /** The log's latest entry. A later one may carry the same action on, or undo it. */
  version?: number;
  /** What goes below the explanation, once there is one. */
  children?(why: Why): ComponentChildren;
}

/** `Explanation` fetches and shows why a line happened: what was declared, the dice, and who could have reacted. */
export function Explanation({ source, moment, version, children }: Props) {
  const key = JSON.stringify([source.server?.viewer, moment, version]);
  const { response, problem, stale } = useRequest(key, () => source.why(moment), PAUSE_MS);
  return (
    <>
      <div class="explanation" aria-busy={stale}>
        <ErrorMessage text={problem} />
        {response && <ExplanationBody why={response} />}
      </div>
      {response && children?.(response)}
    </>
  );
}

function ExplanationBody({ why: { text, event, undone, causes, answers, reckonings, reactions } }: { why: Why }) {
  const declared = [...new Map([...causes, ...answers].map((one) => [one.event, one])).values()];
  // Beside another side's dice, a roll is headed by its dice too. Its total is in its sum.
  const secretTotals = reckonings.some(({ dice = [], addends = [] }) => dice.length > 0 && addends.length === 0);
  const breakdowns = reckonings.map((one) => {
    const faces = (one.dice ?? []).map(({ face }) => face);
    return secretTotals ? { ...one, text: byItsDice(one.text, faces) } : one;
  });
  return (
    <>
      {undone && <p class="undone-note">This was undone. It stays in the log, and no longer counts.</p>}
      <h2>{undone ? <del>{text}</del> : text}</h2>
      {declared.length + reckonings.length === 0 && <p class="faint">No declaration or die is behind this line.</p>}
      {declared.length > 0 && (
        <section>
          <h3>What was declared</h3>
          <ol class="causes" aria-label="Causes">
            {declared.map((cause) => (
              <CauseItem key={cause.event} cause={cause} />
            ))}
          </ol>
        </section>
      )}
      {reckonings.length > 0 && (
        <section>
          <h3>Dice and terms</h3>
          {breakdowns.map((breakdown) => (
            <RollBreakdown key={breakdown.event} breakdown={breakdown} current={breakdown.event === event} />
          ))}
        </section>
      )}
      {reactions.length > 0 && (
        <section>
          <h3>Who could react, and why not</h3>
          <ul class="reactions" aria-label="Reactions">
            {reactions.map((reaction) => (
              <ReactionItem key={reaction.who.id + reaction.text} reaction={reaction} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function CauseItem({ cause: { entry, time, text, by, rule, waived } }: { cause: Cause }) {
  return (
    <li>
      <p>{text}</p>
      <small>
        {by} · entry {entry} · {formatTime(time)}
      </small>
      <Citation rule={rule} />
      {waived.map((one) => (
        <Citation key={one.id} rule={one} lead="Waived: " />
      ))}
    </li>
  );
}

function ReactionItem({ reaction: { who, offered, text, rule } }: { reaction: WhyNot }) {
  return (
    <li>
      <p>
        <b>{who.name}</b> <span class={offered ? "stamp good" : "stamp"}>{offered ? "could react" : "could not"}</span>
      </p>
      <p>{text}</p>
      <Citation rule={rule} />
    </li>
  );
}
