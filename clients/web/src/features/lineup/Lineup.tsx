import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Portrait } from "../../map/Portrait";
import { isOut, sideClass } from "../../model/combatants";
import { engagementsOf, halvesOf, healthOf, statesOf, sum } from "../../model/lineup";
import type { View } from "../../wire/types";

const ROOMY_ROWS = 5;

/** What a page adds to one card. */
export interface CardMarks {
  pressed?: boolean;
  /** It cannot be picked for the open form. */
  barred?: boolean;
  /** A word on what it is picked for. */
  tag?: string;
  /** A control at its edge. */
  aside?: ComponentChildren;
}

interface Props {
  view: View;
  /** The combatants to keep in view. In each half, the first of them wins. */
  follow: (string | null | undefined)[];
  marks(id: string): CardMarks;
  tap(id: string): void;
  /** Drawn over the cards. */
  children?: ComponentChildren;
}

/** `Lineup` takes the map's place where there is none. It shows any view's combatants as cards, by side. */
export function Lineup({ view, follow, marks, tap, children }: Props) {
  const halves = halvesOf(view);
  const root = useRef<HTMLDivElement>(null);
  const [[width, height], setRoom] = useState([0, 0]);
  const rows = Math.max(1, ...halves.map((half) => half.rows));
  const size = {
    "--width": `${width}px`,
    "--height": `${height}px`,
    "--all": sum(halves.map((half) => half.columns)),
    "--rows": rows,
  };

  // An observer also reports once at the start. Later, the dock grows over the cards as a form opens.
  useEffect(() => {
    const cards = [...(root.current?.querySelectorAll<HTMLElement>(".fighter") ?? [])];
    const followed = [...follow].reverse().map((id) => cards.find(({ dataset }) => dataset.id === id));
    const observer = new ResizeObserver(([entry]) => {
      if (entry) setRoom([entry.contentRect.width, entry.contentRect.height]);
      for (const card of followed) card?.scrollIntoView({ block: "nearest" });
    });
    if (root.current) observer.observe(root.current);
    return () => observer.disconnect();
  }, [String(follow)]);

  return (
    <div class={rows > ROOMY_ROWS ? "lineup crowded" : "lineup"} ref={root} style={size}>
      {halves.map(({ sides, columns }) => (
        <div key={sides[0]?.id} class="half" style={{ "--columns": columns }}>
          {sides.map(({ id: side, name, members }) => (
            <section key={side} class={sideClass(view, side)} aria-label={name}>
              <h2>{name}</h2>
              <ul>
                {members.map((id) => (
                  <Card key={id} view={view} id={id} tap={() => tap(id)} {...marks(id)} />
                ))}
              </ul>
            </section>
          ))}
        </div>
      ))}
      {children}
    </div>
  );
}

function Card({ view, id, tap, pressed, barred, tag, aside }: { view: View; id: string; tap(): void } & CardMarks) {
  const token = view.tokens[id];
  if (!token) return null;
  const health = healthOf(view, id);
  const { fights, close } = engagementsOf(view, id);
  const states = statesOf(view, id).join(", ");
  const awaited = id === view.waiting?.on;
  const looks = [isOut(token) && "out", token.hidden && "concealed", awaited && "awaited", barred && "passed-over"];
  const label = tag ?? (awaited ? "To answer" : id === view.turn ? "Turn" : null);
  return (
    <li class={["fighter", ...looks].filter(Boolean).join(" ")} data-id={id} aria-current={id === view.turn}>
      <button
        type="button"
        class="profile"
        aria-pressed={pressed}
        title={[token.name, states, fights, close].filter(Boolean).join("\n")}
        onClick={tap}
      >
        <Portrait view={view} id={id} />
        <b>{token.name}</b>
        <span class="vigor" data-incidental data-health={token.health} style={{ "--left": health.left }}>
          {health.words}
        </span>
        <span class="details">
          {states && (
            <span class="states" data-incidental>
              {states}
            </span>
          )}
          {fights && <span class="fights">{fights}</span>}
          {close && <span>{close}</span>}
        </span>
        {label && (
          <span class="flag" data-incidental>
            {label}
          </span>
        )}
      </button>
      {aside}
    </li>
  );
}
