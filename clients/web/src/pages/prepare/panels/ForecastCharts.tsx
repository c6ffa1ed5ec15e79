import { humanize } from "../../../lib/text";
import { draftSideClass } from "../../../model/encounterDraft";
import type { Estimate, Forecast } from "../../../wire/types";

const MOST_COLUMNS = 14;
const percent = (share: number) => `${Math.round(share * 100)}%`;

/**
 * `ForecastCharts` draws a forecast. Each figure has beside it the one from `before`, where that forecast had it too.
 */
export function ForecastCharts({ forecast, before }: { forecast: Forecast; before?: Forecast }) {
  const { sides, stalemate, rounds, won_in_round, casualties } = forecast;
  const color = (side: string) =>
    draftSideClass({ combatants: casualties.map(({ id, side }) => ({ id, side })) }, side);
  const list = before ? "chances compared" : "chances";
  return (
    <>
      <h3>Chance to win</h3>
      <ul class={list} aria-label="Chance to win">
        {sides.map(({ side, wins }) => (
          <ChanceBar
            key={side}
            label={humanize(side)}
            color={color(side)}
            estimate={wins}
            was={before?.sides.find((one) => one.side === side)?.wins}
          />
        ))}
        {(stalemate.value > 0 || !!before?.stalemate.value) && (
          <ChanceBar label="Stalemate" color="" estimate={stalemate} was={before?.stalemate} />
        )}
      </ul>
      {rounds && (
        <>
          <h3>Rounds to a win</h3>
          <p>
            <b>{rounds.value.toFixed(1)}</b> on average{" "}
            <small>
              {rounds.low.toFixed(1)}–{rounds.high.toFixed(1)}
            </small>
            {before?.rounds && <small class="was"> was {before.rounds.value.toFixed(1)}</small>}
          </p>
          <RoundsHistogram wins={won_in_round} />
        </>
      )}
      <h3>Who goes down</h3>
      <ul class={list} aria-label="Who goes down">
        {casualties.map(({ id, name, side, falls }) => (
          <ChanceBar
            key={id}
            label={name}
            color={color(side)}
            estimate={falls}
            was={before?.casualties.find((one) => one.id === id)?.falls}
          />
        ))}
      </ul>
      {!!forecast.cut_short && (
        <p class="warning">
          {forecast.cut_short} of {forecast.fights} fights grew too large to finish, and count as stalemates. Look for
          summons that multiply, or abilities that keep setting each other off.
        </p>
      )}
      {!!forecast.left_to_gm?.length && (
        <p class="warning">What these leave to the GM was skipped: {forecast.left_to_gm.join(", ")}.</p>
      )}
    </>
  );
}

interface ChanceBarProps {
  label: string;
  color: string;
  estimate: Estimate;
  was: Estimate | undefined;
}

function ChanceBar({ label, color, estimate: { value, low, high }, was }: ChanceBarProps) {
  return (
    <li class={color}>
      <span>{label}</span>
      <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
        <rect width={value} height="1" />
        <path d={`M${low} .2v.6m0 -.3H${high}m0 -.3v.6`} />
      </svg>
      <b>{percent(value)}</b>
      <small>
        {Math.round(low * 100)}–{percent(high)}
      </small>
      {was && <small class="was">was {percent(was.value)}</small>}
    </li>
  );
}

function RoundsHistogram({ wins }: { wins: number[] }) {
  const sum = (counts: number[]) => counts.reduce((one, other) => one + other, 0);
  const shortest = wins.findIndex((count) => count > 0);
  const span = Math.ceil((wins.length - shortest) / MOST_COLUMNS);
  const columns = Array.from({ length: Math.ceil((wins.length - shortest) / span) }, (_, column) => {
    const start = shortest + column * span;
    return { round: start + 1, share: sum(wins.slice(start, start + span)) / sum(wins) };
  });
  const tallest = Math.max(...columns.map(({ share }) => share));
  return (
    <ol class="lengths" aria-label="Rounds to a win">
      {columns.map(({ round, share }) => (
        <li key={round} title={percent(share)}>
          <i style={{ height: `${(4 * share) / tallest}rem` }} />
          <small>{round}</small>
          <span class="unseen">: {percent(share)}</span>
        </li>
      ))}
    </ol>
  );
}
