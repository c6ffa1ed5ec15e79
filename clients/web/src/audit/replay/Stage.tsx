import { describe } from "../../map/Tokens";
import { covers, type Tile } from "../../map/tiles";
import { isOut, lineup, sideClass } from "../../table/sides";
import { Badge } from "../../widgets/Badge";
import { poolsInWords } from "../../widgets/pools";
import { Diorama } from "../Diorama";
import { Struck } from "../Sentence";
import { isUndone } from "../undone";
import { Spotlight, Trails, Unseen } from "./overlays";
import type { Projector } from "./projector";

/** The map at the current moment, with the line that is being told and what stood open. */
export function Stage({ projector }: { projector: Projector }) {
  const frame = projector.frame.value;
  if (!frame) return <div class="map" />;
  const { view, beat } = frame;
  const { viewer } = projector.outline.value;
  const action = view.tokens[beat?.who[0] ?? view.turn ?? ""]?.at;
  const undone = beat && isUndone(beat.line, projector.outline.value.rewinds);
  const text = beat?.line.text ?? "Nothing to tell.";
  const tap = (tile: Tile) => {
    const [id] = Object.entries(view.tokens).find(([, token]) => covers(token, tile)) ?? [];
    if (id) toggleFilter(projector, id);
  };
  return (
    <>
      <Diorama view={view} action={action} tap={tap}>
        {viewer.id !== "gm" && <Unseen archive={projector.archive} frame={frame} />}
        <Trails frame={frame} />
        <Spotlight tokens={(beat?.who ?? []).flatMap((id) => view.tokens[id] ?? [])} />
      </Diorama>
      <div class="caption" data-moment={`${frame.moment.entry}.${frame.moment.line}`}>
        <ol class="interrupts" aria-label="Open interrupts">
          {view.chain.map((link, depth) => (
            <li key={`${depth} ${link}`}>{link}</li>
          ))}
        </ol>
        <p role="status">
          <b class={beat ? undefined : "faint"}>{undone ? <Struck text={text} /> : text}</b>
          {view.waiting && <span class="warning"> {view.waiting.text}</span>}
          {projector.missed === frame.moment.entry && (
            <span class="warning"> {viewer.name} was not told the line that the link names.</span>
          )}
        </p>
      </div>
    </>
  );
}

function toggleFilter(projector: Projector, who: string): void {
  projector.narrow({ who: projector.filter.value.who === who ? "" : who });
}

/** Everybody in view at this moment. Picking one filters the story. */
export function Cast({ projector }: { projector: Projector }) {
  const view = projector.frame.value?.view;
  return (
    <ol class="order cast" aria-label="Turn order">
      {view &&
        lineup(view).map(([id, token]) => {
          const gauges = view.vitals[id]?.gauges ?? [];
          return (
            <li key={id} aria-current={id === view.turn} class={isOut(token) ? "out" : undefined}>
              <button
                type="button"
                title={[describe(token), ...gauges.map(({ label, value }) => `${label} ${value}`)].join("\n")}
                aria-pressed={id === projector.filter.value.who}
                onClick={() => toggleFilter(projector, id)}
              >
                <Badge name={token.name} color={sideClass(view, token.side)} />
                <span>
                  <b>{token.name}</b>
                  <small>{[token.health, ...poolsInWords(gauges)].join(" · ")}</small>
                </span>
              </button>
            </li>
          );
        })}
    </ol>
  );
}
