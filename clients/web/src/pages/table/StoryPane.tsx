import type { ComponentChildren } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { type Exchange, exchangesOf, flattened, isWaiting } from "../../model/exchanges";
import { headline, type Names, namesIn } from "../../model/headlines";
import { useTable } from "../../state/context";
import { Chat } from "./Chat";
import { StoryItem } from "./StoryItem";

/** How many lines a page of the story has, give or take an exchange. */
const PAGE = 200;
/** How many of the latest exchanges a screen reader may be told of at once. */
const MOST_ANNOUNCED = 12;
/** About as many as fit under a phone's map. Of more, the beginning would be cut off. */
const MOST_LATEST_LETTERS = 60;

interface Story {
  exchanges: Exchange[];
  names: Names;
}

function useStory(): Story {
  const table = useTable();
  const lines = table.lines.value;
  const exchanges = useMemo(() => exchangesOf(lines), [lines]);
  return { exchanges, names: namesIn(lines, table.view.tokens) };
}

/** `StoryPane` shows the story, one line for each exchange, with its children above and the chat box below. */
export function StoryPane({ children }: { children: ComponentChildren }) {
  const table = useTable();
  const { delay } = table.seat;
  const story = useStory();
  const [pages, setPages] = useState(1);
  const earliest = table.lines.value.length - pages * PAGE;
  const earlier = story.exchanges.findLastIndex(({ at }) => at <= earliest);
  const shown = story.exchanges.slice(Math.max(0, earlier));
  return (
    <aside class="story" aria-label="Story">
      {children}
      <div class="scroll" role="log" aria-live="off" aria-label="Narration" tabindex={0}>
        <div>
          {(earlier > 0 || table.storyCutAt.value > 0) && (
            <button type="button" onClick={() => table.loadEarlierLines().then(() => setPages(pages + 1))}>
              Show earlier
            </button>
          )}
          {shown.map((exchange, place) => (
            <StoryItem key={exchange.at} exchange={exchange} names={story.names} fromEnd={shown.length - place} />
          ))}
        </div>
      </div>
      <Announcements {...story} />
      {!delay && <Chat />}
    </aside>
  );
}

/** On a phone, the end of the story stays under the map. */
export function LatestLines() {
  const story = useStory();
  const { stage, lines } = useTable();
  // They stand beside the stage, so they do not tell how a blow ends before it has.
  const told = stage.told(lines.value);
  const exchanges = told === lines.value ? story.exchanges : exchangesOf(told);
  const latest = flattened(exchanges.filter(({ head }) => head.kind !== "turn").slice(-2)).slice(-2);
  const headlines = latest.map((exchange) => headline(exchange, story.names));
  return (
    <>
      <p class="latest">
        <span>{headlines.join(" ").length > MOST_LATEST_LETTERS ? headlines.at(-1) : headlines.join(" ")}</span>
      </p>
      <Announcements {...story} />
    </>
  );
}

/** Tells a screen reader of each new exchange once, when it has settled. The story itself changes as one goes on. */
function Announcements({ exchanges, names }: Story) {
  const { view, lines } = useTable();
  const known = useRef(lines.value.at(-1)?.entry ?? 0);
  const said = useRef(new Map<string, string>());
  const settled = flattened(exchanges.slice(-MOST_ANNOUNCED)).filter(
    (exchange) => !isWaiting(exchange, view) && exchange.lines.some(({ entry }) => entry > known.current),
  );
  said.current = new Map(
    settled.map((exchange) => {
      const key = exchange.lines[0]?.event ?? "";
      return [key, said.current.get(key) ?? headline(exchange, names)];
    }),
  );
  return (
    <div class="unseen announcements" aria-live="polite" aria-relevant="additions">
      {[...said.current].map(([key, text]) => (
        <p key={key}>{text}</p>
      ))}
    </div>
  );
}
