import { describe } from "../../map/Tokens";
import { covers, sameTile, type Tile } from "../../map/tiles";
import { initials, isOut, lineup, sideClass } from "../../table/sides";
import type { Token } from "../../wire/types";
import { Diorama } from "../Diorama";
import { Struck } from "../Sentence";
import type { Frame } from "./frames";
import type { Projector } from "./projector";
import { isUndone } from "./script";

/** The map at the current moment, with the line that is being told and what stood open. */
export function Stage({ projector }: { projector: Projector }) {
  const frame = projector.frame.value;
  if (!frame) return <div class="map" />;
  const { view, beat } = frame;
  const action = view.tokens[beat?.who[0] ?? view.turn ?? ""]?.at;
  const undone = beat && isUndone(beat.line, projector.outline.value);
  const text = beat?.line.text ?? "Nothing to tell.";
  const tap = (tile: Tile) => {
    const [id] = Object.entries(view.tokens).find(([, token]) => covers(token, tile)) ?? [];
    if (id) toggleFilter(projector, id);
  };
  return (
    <>
      <Diorama view={view} action={action} tap={tap}>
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
        </p>
      </div>
    </>
  );
}

function toggleFilter(projector: Projector, who: string): void {
  projector.narrow({ who: projector.filter.value.who === who ? "" : who });
}

const centerOf = ({ size }: Token, at: Tile): Tile => [at[0] + size / 2, at[1] + size / 2];

/** The steps of this entry, as far as each mover has come. */
function Trails({ frame: { chapter, before, view } }: { frame: Frame }) {
  const trails = Object.entries(view.tokens).map(([id, token]) => {
    const start = before.tokens[id] ? [before.tokens[id].at] : [];
    const steps = [...start, ...chapter.strides.filter(({ who }) => who === id).map(({ to }) => to)];
    const taken = steps.slice(0, steps.findLastIndex((tile) => sameTile(tile, token.at)) + 1);
    return taken.length > 1 ? `M${taken.map((tile) => centerOf(token, tile)).join(" ")}` : "";
  });
  return <path class="footsteps" d={trails.join("")} />;
}

/** Lights up those whom the line tells of, and joins the one who acts to the target. */
function Spotlight({ tokens }: { tokens: Token[] }) {
  return (
    <g class="spotlight">
      <polyline points={tokens.map((token) => centerOf(token, token.at)).join(" ")} />
      {tokens.map((token) => {
        const [x, y] = centerOf(token, token.at);
        return <circle key={token.name} cx={x} cy={y} r={token.size * 0.72} />;
      })}
    </g>
  );
}

/** Everybody in view at this moment. Picking one filters the story. */
export function Cast({ projector }: { projector: Projector }) {
  const view = projector.frame.value?.view;
  return (
    <ol class="order cast" aria-label="Turn order">
      {view &&
        lineup(view).map(([id, token]) => {
          const gauges = view.vitals[id]?.gauges ?? [];
          const pool = gauges.find(({ role }) => role === "pool");
          return (
            <li key={id} aria-current={id === view.turn} class={isOut(token) ? "out" : undefined}>
              <button
                type="button"
                title={[describe(token), ...gauges.map(({ label, value }) => `${label} ${value}`)].join("\n")}
                aria-pressed={id === projector.filter.value.who}
                onClick={() => toggleFilter(projector, id)}
              >
                <span class={`badge ${sideClass(view, token.side)}`} aria-hidden="true">
                  {initials(token.name)}
                </span>
                <span>
                  <b>{token.name}</b>
                  <small>{[token.health, ...(pool ? [`${pool.value} ${pool.label}`] : [])].join(" · ")}</small>
                </span>
              </button>
            </li>
          );
        })}
    </ol>
  );
}
