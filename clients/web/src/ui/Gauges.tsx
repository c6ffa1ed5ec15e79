import type { Gauge } from "../wire/types";
import { EditableNumber } from "./EditableNumber";

interface Props {
  gauges: Gauge[];
  /** The parts that are drawn as a body, as the view lists them. */
  figure?: string[];
  /** Makes those that have a most editable. The others follow from something else. */
  set?(gauge: Gauge, to: number): void;
}

/**
 * `Gauges` lists a combatant's health and pools. Body parts are drawn as a body, beside the first gauge that has no
 * maximum. Those of a body that the figure does not fit are listed like the rest.
 */
export function Gauges({ gauges, figure = [], set }: Props) {
  const placeOf = ({ part }: Gauge) => figure.indexOf(part ?? "");
  const fitsFigure = figure.every((part) => gauges.some((gauge) => gauge.part === part));
  const parts = fitsFigure ? gauges.filter((gauge) => placeOf(gauge) >= 0) : [];
  const onFigure = parts.length > 0 ? [...parts, ...gauges.filter(({ most }) => most === null).slice(0, 1)] : [];
  const readings = (some: Gauge[]) =>
    some.map((gauge) => <GaugeRow key={gauge.key} gauge={gauge} place={fitsFigure ? placeOf(gauge) : -1} set={set} />);
  return (
    <>
      <ul class="gauges">{readings(gauges.filter((gauge) => !onFigure.includes(gauge)))}</ul>
      {onFigure.length > 0 && (
        <ul class="gauges figure" aria-label="Body">
          {readings(onFigure)}
        </ul>
      )}
    </>
  );
}

function GaugeRow({ gauge, place, set }: { gauge: Gauge; place: number } & Pick<Props, "set">) {
  const { label, role, value, most, armor } = gauge;
  const state = most === null || value >= most ? "" : value === 0 ? "spent" : value * 2 <= most ? "low" : "used";
  return (
    <li class={`${role} ${state}`} data-part={place < 0 ? undefined : place}>
      <span>{label}</span>{" "}
      <b>
        <EditableNumber label={label} value={value} set={set && most !== null ? (to) => set(gauge, to) : undefined} />
        {most !== null && <small>/{most}</small>}
      </b>
      {!!most && <progress value={value} max={most} aria-label={label} />}
      {!!armor && <small class="armor">armor {armor}</small>}
    </li>
  );
}
