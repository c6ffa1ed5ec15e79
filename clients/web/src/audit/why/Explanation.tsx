import type { ComponentChildren } from "preact";
import { Problem } from "../../widgets/Problem";
import type { Cause, Why, WhyNot } from "../../wire/types";
import type { Archive, LineName } from "../archive";
import { useAnswer } from "../useAnswer";
import { Citation } from "./Citation";
import { Reckoning } from "./Reckoning";

/** Scrubbing past a line does not ask about it. */
const PAUSE_MS = 80;

export const clock = (time: string) => new Date(time).toLocaleTimeString();

interface Props {
  archive: Archive;
  moment: LineName;
  /** The log's latest entry. A later one may carry the blow on, or undo it. */
  edition?: number;
  /** What goes below the explanation, once there is one. */
  children?(why: Why): ComponentChildren;
}

/** Why one line happened, and why not otherwise. */
export function Explanation({ archive, moment, edition, children }: Props) {
  const topic = JSON.stringify([archive.served?.viewer, moment, edition]);
  const { answer, problem, stale } = useAnswer(topic, () => archive.why(moment), PAUSE_MS);
  return (
    <>
      <div class="explanation" aria-busy={stale}>
        <Problem text={problem} />
        {answer && <Account why={answer} />}
      </div>
      {answer && children?.(answer)}
    </>
  );
}

function Account({ why: { text, event, undone, causes, answers, reckonings, reactions } }: { why: Why }) {
  const declared = [...new Map([...causes, ...answers].map((one) => [one.event, one])).values()];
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
              <Link key={cause.event} cause={cause} />
            ))}
          </ol>
        </section>
      )}
      {reckonings.length > 0 && (
        <section>
          <h3>Dice and terms</h3>
          {reckonings.map((reckoning) => (
            <Reckoning key={reckoning.event} reckoning={reckoning} current={reckoning.event === event} />
          ))}
        </section>
      )}
      {reactions.length > 0 && (
        <section>
          <h3>Who could react, and why not</h3>
          <ul class="reactions" aria-label="Reactions">
            {reactions.map((reaction) => (
              <Reaction key={reaction.who.id + reaction.text} reaction={reaction} />
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

function Link({ cause: { entry, time, text, by, rule, waived } }: { cause: Cause }) {
  return (
    <li>
      <p>{text}</p>
      <small>
        {by} · entry {entry} · {clock(time)}
      </small>
      <Citation rule={rule} />
      {waived.map((one) => (
        <Citation key={one.id} rule={one} lead="Waived: " />
      ))}
    </li>
  );
}

function Reaction({ reaction: { who, offered, text, rule } }: { reaction: WhyNot }) {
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
