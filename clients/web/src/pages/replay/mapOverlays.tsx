/** What a replay draws between the floor and the tokens. */

import type { HistorySource } from "../../api/history";
import { useRequest } from "../../lib/useRequest";
import { SightFog } from "../../map/SightFog";
import type { Tile } from "../../model/tiles";
import { sameTile, tileOf } from "../../model/tiles";
import type { Token } from "../../wire/types";
import type { ReplayFrame } from "./frameCache";

/** How long an entry must stay current before its fog is fetched, so that scrubbing past it sends no request. */
const PAUSE_MS = 120;

const centerOf = ({ size }: Token, at: Tile): Tile => [at[0] + size / 2, at[1] + size / 2];

/** The steps of this entry, as far as each mover has come. */
export function MovementTrails({ frame: { replayEntry, before, view } }: { frame: ReplayFrame }) {
  const trails = Object.entries(view.tokens).map(([id, token]) => {
    const start = before.tokens[id] ? [tileOf(before.tokens[id])] : [];
    const steps = [...start, ...replayEntry.strides.filter(({ who }) => who === id).map(({ to }) => to)];
    const taken = steps.slice(0, steps.findLastIndex((tile) => sameTile(token.at, tile)) + 1);
    return taken.length > 1 ? `M${taken.map((tile) => centerOf(token, tile)).join(" ")}` : "";
  });
  return <path class="footsteps" d={trails.join("")} />;
}

/** Lights up those whom the line tells of. */
export function LineHighlight({ tokens }: { tokens: Token[] }) {
  return (
    <g class="spotlight">
      {tokens.map((token) => {
        const [x, y] = centerOf(token, tileOf(token));
        return <circle key={token.name} cx={x} cy={y} r={token.size * 0.72} />;
      })}
    </g>
  );
}

/** Dims what the viewer's side did not see. */
export function ReplayFog({ source, frame: { moment, view } }: { source: HistorySource; frame: ReplayFrame }) {
  const key = `${source.server?.viewer} ${moment.entry}`;
  const { response: seen } = useRequest(key, () => source.sight(moment.entry), PAUSE_MS);
  return seen ? <SightFog view={view} seen={seen} /> : null;
}
