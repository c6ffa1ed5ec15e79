import { Problem } from "../../widgets/Problem";
import type { Cause, Why, WhyNot } from "../../wire/types";
import type { Archive, Moment } from "../archive";
import { useAnswer } from "../useAnswer";
import { Citation } from "./Citation";
import { Reckoning } from "./Reckoning";

/** Scrubbing past a line does not ask about it. */
const PAUSE_MS = 80;

export const clock = (time: string) => new Date(time).toLocaleTimeString();

/** Why one line happened, and why not otherwise. */
export function Explanation({ archive, moment }: { archive: Archive; moment: Moment }) {
  const topic = `${archive.served?.viewer} ${moment.entry}.${moment.line}`;
  const { answer, problem, stale } = useAnswer(topic, () => archive.why(moment), PAUSE_MS);
  return (
    <div class="explanation" aria-busy={stale}>
      <Problem text={problem} />
      {answer && <Account why={answer} />}
    </div>
  );
}

function Account({ why: { text, causes, reckonings, reactions } }: { why: Why }) {
  return (
    <>
      <h2>{text}</h2>
      {causes.length + reckonings.length === 0 && <p class="faint">No declaration or die is behind this line.</p>}
      {causes.length > 0 && (
        <section>
          <h3>What led to it</h3>
          <ol class="causes" aria-label="Causes">
            {causes.map((cause, depth) => (
              <Link key={`${depth} ${cause.entry} ${cause.text}`} cause={cause} />
            ))}
          </ol>
        </section>
      )}
      {reckonings.length > 0 && (
        <section>
          <h3>Dice and terms</h3>
          {reckonings.map((reckoning, index) => (
            <Reckoning key={`${index} ${reckoning.entry} ${reckoning.text}`} reckoning={reckoning} />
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
