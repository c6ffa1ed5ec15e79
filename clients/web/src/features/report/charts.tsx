import type { DiceStats } from "../../wire/types";

/** With more columns than this, their numbers would run together. */
const MOST_NUMBERED = 12;
/** With fewer rolls than this, a die's fairness is not judged. */
const TOO_FEW = 5;

interface Props {
  label: string;
  values: number[];
  /** Paler columns that the values are a part of. */
  behind?: number[];
  most: number;
  /** Where to draw a line across. */
  level?: number;
}

export function ColumnChart({ label, values, behind = [], most, level }: Props) {
  const bars = (heights: number[]) => heights.map((height, x) => `M${x + 0.12} ${most}v${-height}h.76v${height}z`);
  const numbered = values.length <= MOST_NUMBERED;
  const ticks = numbered ? values.map((_, index) => index + 1) : [1, values.length];
  return (
    <div class="columns" role="img" aria-label={`${label}: ${values.join(", ")}`}>
      <div class="counts">
        {numbered &&
          values.map((value, x) => (
            <span key={`${x} ${value}`} style={{ "--gap": 1 - Math.max(value, behind[x] ?? 0) / most }}>
              {value || ""}
            </span>
          ))}
      </div>
      <svg viewBox={`0 0 ${values.length} ${most}`} preserveAspectRatio="none" aria-hidden="true">
        <path class="behind" d={bars(behind).join("")} />
        <path class="bars" d={bars(values).join("")} />
        {level !== undefined && <path class="level" d={`M0 ${most - level}h${values.length}`} />}
      </svg>
      <div class={numbered ? "axis" : "axis ends"}>
        {ticks.map((tick) => (
          <span key={tick}>{tick}</span>
        ))}
      </div>
    </div>
  );
}

/** How often each face came up, against a line where fair dice would tend. */
export function DieFairnessChart({ spread: { sides, counts, mean, margin } }: { spread: DiceStats }) {
  const rolled = counts.reduce((total, count) => total + count);
  const fair = (sides + 1) / 2;
  const unusual = `${mean > fair ? "Higher" : "Lower"} than 19 in 20 runs of fair dice`;
  const finding = rolled < TOO_FEW ? "Too few to judge" : Math.abs(mean - fair) > margin ? unusual : "Nothing unusual";
  return (
    <figure>
      <figcaption>
        <b>d{sides}</b>{" "}
        <span>
          {rolled} rolled, mean {mean.toFixed(1)}
        </span>
      </figcaption>
      <ColumnChart label={`Faces 1 to ${sides}`} values={counts} most={Math.max(...counts)} level={rolled / sides} />
      <small>
        Fair dice: {fair} ± {margin.toFixed(1)}. {finding}.
      </small>
    </figure>
  );
}
