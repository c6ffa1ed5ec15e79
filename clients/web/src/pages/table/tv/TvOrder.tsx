import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Portrait } from "../../../map/Portrait";
import { inTurnOrder, isOut, PARTY, sideClass } from "../../../model/combatants";
import { waitingFoes } from "../../../model/exploring";
import { healthOf, statesOf } from "../../../model/lineup";
import type { View } from "../../../wire/types";

/** The least height of a row with its gap, in rem. */
const ROW = 2.35;
/** The least height of what is shown below the order, in rem. */
const BELOW = 6.5;

/** `TvOrder` lists who is to act. Nobody scrolls it: if there are too many, it begins at the turn and counts the rest. */
export function TvOrder({ view, children }: { view: View; children?: ComponentChildren }) {
  const box = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(Infinity);
  const place = useRef(0);
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      setRoom(Math.max(2, Math.floor(((entry?.contentRect.height ?? 0) / rem - (children ? BELOW : 0)) / ROW)));
    });
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);

  const exploring = view.phase === "exploring";
  const waiting = view.phase === "ended" ? [] : waitingFoes(view);
  const about = inTurnOrder(view).filter(([id]) => !waiting.includes(id));
  const matter = about.filter(([id, token]) => token.side === PARTY || !isOut(token) || id === view.turn);
  const listed = (exploring || view.fights_over || about.length > room ? matter : about).map(([id]) => id);
  if (view.turn && listed.includes(view.turn)) place.current = listed.indexOf(view.turn);
  const fromTheTurn = [...listed.slice(place.current), ...listed.slice(0, place.current)];
  const shown = listed.length > room ? fromTheTurn.slice(0, room - 1) : listed;

  return (
    <div class="tv-order" ref={box}>
      <ol aria-label={exploring ? "Who is here" : "Turn order"}>
        {shown.map((id) => (
          <Row key={id} view={view} id={id} />
        ))}
      </ol>
      {shown.length < listed.length && <p class="plaque">and {listed.length - shown.length} more</p>}
      {children}
    </div>
  );
}

function Row({ view, id }: { view: View; id: string }) {
  const token = view.tokens[id];
  if (!token) return null;
  const { words, left, exact } = healthOf(view, id);
  const states = isOut(token) ? [] : statesOf(view, id);
  const looks = ["plaque", sideClass(view, token.side), isOut(token) && "out", id === view.waiting?.on && "asked"];
  return (
    <li class={looks.filter(Boolean).join(" ")} aria-current={id === view.turn}>
      <Portrait view={view} id={id} />
      <b>{token.name}</b>
      <small>{[...(words === "unhurt" ? [] : [words]), ...states].join(" · ")}</small>
      <i data-health={token.health} class={exact ? undefined : "in-words"} style={{ "--left": left }} />
    </li>
  );
}
