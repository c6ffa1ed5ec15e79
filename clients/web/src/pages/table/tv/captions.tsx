/** What a TV says in words: the last blow, what came before it, and the open interrupts. */
import { useMemo } from "preact/hooks";
import { Portrait } from "../../../map/Portrait";
import { InterruptStack } from "../../../map/stage/InterruptStack";
import type { Exchange } from "../../../model/exchanges";
import { exchangesOf, flattened, lastBlow, lastDeed, toneOf } from "../../../model/exchanges";
import { headline, namesIn } from "../../../model/headlines";
import { plainText } from "../../../model/plainWords";
import { useTable } from "../../../state/context";
import type { Played } from "./played";

/** More than ever fit, and few enough to fold again at each step. */
const MOST_LINES = 150;
const MOST_EXCHANGES = 12;
const MOST_TARGETS = 3;
/** A headline of more letters is set smaller. */
const LONG = 75;

/** `LastBlow` stays until the next, and is dimmed once play has moved on. */
export function LastBlow(played: Played) {
  const blow = useMemo(() => lastBlow(played.lines.slice(-MOST_LINES)), [played.lines]);
  return blow ? <Headline {...played} blow={blow} /> : null;
}

/** `Caption` is the last thing done in the fight that is on, other than a walk, or else whatever happened last. */
export function Caption(played: Played) {
  const { lines, view } = played;
  const blow = useMemo(() => {
    const latest = lines.slice(-MOST_LINES);
    const deeds = exchangesOf(latest).filter(({ head }) => head.kind !== "turn");
    return (view.phase !== "exploring" && lastDeed(latest)) || deeds.at(-1);
  }, [lines, view.phase]);
  return blow ? <Headline {...played} blow={blow} /> : null;
}

function Headline({ lines, view, blow }: Played & { blow: Exchange }) {
  const names = namesIn(lines, view.tokens);
  const [cause, fizzle] = [blow.reactions.at(-1), blow.lines.find(({ deed }) => deed === "fizzle")];
  const text = cause && fizzle ? `${headline(cause, names)} ${plainText(fizzle)}` : headline(blow, names);
  const harmed = blow.lines.flatMap(({ deed, who }) => (who && (deed === "harm" || deed === "heal") ? [who] : []));
  const targets = [...new Set([...(blow.head.whom ?? []), ...harmed])].filter((id) => id !== blow.head.who);
  const since = lines.slice(lines.lastIndexOf(blow.lines.at(-1) ?? blow.head) + 1);
  const looks = [
    "tv-blow plaque",
    toneOf(blow),
    since.some(({ kind, act, of }) => kind === "turn" || (act && !of)) && "past",
  ];
  return (
    <section key={blow.head.event} class={looks.filter(Boolean).join(" ")} aria-label="The last blow">
      <Portrait view={view} id={blow.head.who ?? ""} />
      <p class={text.length > 1.7 * LONG ? "longest" : text.length > LONG ? "long" : undefined}>{text}</p>
      {targets.slice(0, MOST_TARGETS).map((id) => (
        <Portrait key={id} view={view} id={id} />
      ))}
    </section>
  );
}

/** `LatestEvents` tells the end of the story, an exchange to a line. */
export function LatestEvents({ lines, view }: Played) {
  const names = namesIn(lines, view.tokens);
  const latest = useMemo(() => flattened(exchangesOf(lines.slice(-MOST_LINES))).slice(-MOST_EXCHANGES), [lines]);
  return (
    <div class="tv-events plaque" role="log" aria-label="Story">
      {latest.map((exchange) => (
        <p key={exchange.at} data-kind={exchange.head.kind} data-reaction={!!exchange.head.of} class={toneOf(exchange)}>
          {headline(exchange, names)}
        </p>
      ))}
    </div>
  );
}

export function OpenInterrupts({ view }: Played) {
  return <InterruptStack view={view} scene={useTable().stage.scene.value} />;
}
