/** What a replay draws between the floor and the tokens. */
import { allBut, sameTile, type Tile } from "../../map/tiles";
import type { Token } from "../../wire/types";
import type { Archive } from "../archive";
import { useAnswer } from "../useAnswer";
import type { Frame } from "./frames";

/** Scrubbing past an entry does not ask what was seen in it. */
const PAUSE_MS = 120;

const centerOf = ({ size }: Token, at: Tile): Tile => [at[0] + size / 2, at[1] + size / 2];

/** The steps of this entry, as far as each mover has come. */
export function Trails({ frame: { chapter, before, view } }: { frame: Frame }) {
  const trails = Object.entries(view.tokens).map(([id, token]) => {
    const start = before.tokens[id] ? [before.tokens[id].at] : [];
    const steps = [...start, ...chapter.strides.filter(({ who }) => who === id).map(({ to }) => to)];
    const taken = steps.slice(0, steps.findLastIndex((tile) => sameTile(tile, token.at)) + 1);
    return taken.length > 1 ? `M${taken.map((tile) => centerOf(token, tile)).join(" ")}` : "";
  });
  return <path class="footsteps" d={trails.join("")} />;
}

/** Lights up those whom the line tells of, and joins the one who acts to the target. */
export function Spotlight({ tokens }: { tokens: Token[] }) {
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

/** Dims what the viewer's side did not see. */
export function Unseen({ archive, frame: { moment, view } }: { archive: Archive; frame: Frame }) {
  const topic = `${archive.served?.viewer} ${moment.entry}`;
  const { answer: seen } = useAnswer(topic, () => archive.sight(moment.entry), PAUSE_MS);
  return seen ? <path class="fog" d={allBut(view.map, seen)} /> : null;
}
