import { useControls } from "../table/context";
import { lastingPools } from "../widgets/pools";
import { counted } from "../widgets/words";
import type { Option, Vitals } from "../wire/types";
import { Draft, hasNoGoodChoice, keyOf } from "./draft";

interface Props {
  by: string;
  option: Option;
  shortcut?: string;
  isRuling?: boolean;
  emphasis?: "primary";
}

export function OptionButton({ by, option, shortcut, isRuling, emphasis }: Props) {
  const controls = useControls();
  const draft = new Draft(by, option);
  // One that is sent at a tap says what was filled in without asking.
  const named = draft.open.length === 0 ? draft.blanks.filter(({ kind }) => kind !== "tile") : [];
  const implied = named.map((field) => field.choices?.[0]?.label);
  const { vitals, phase, waiting } = controls.table.view;
  const left = phase === "fighting" && (waiting || draft.open.length === 0) ? leftAfter(option, vitals[by]) : undefined;
  const idle = option.hint?.purpose === "attack" && hasNoGoodChoice(option);
  const detail =
    option.refused ??
    (idle ? "No enemy in reach" : null) ??
    [...implied, option.cost, left].filter(Boolean).join(" · ");
  return (
    <button
      type="button"
      class={["option", option.refused || idle ? "refused" : emphasis, option.front && "front"]
        .filter(Boolean)
        .join(" ")}
      title={option.refused ?? undefined}
      data-do={String(option.step.do)}
      aria-disabled={!!option.refused || controls.busy.value}
      aria-keyshortcuts={shortcut}
      onClick={() => controls.choose(by, option, isRuling)}
    >
      <b>{option.label}</b>
      {option.note && <small class="note">{option.note}</small>}
      {detail && <small>{detail}</small>}
    </button>
  );
}

export function OptionGroups({ by, options, isRuling }: { by: string; options: Option[]; isRuling?: boolean }) {
  return (
    <>
      {grouped(options).map(([group, members]) => (
        <section key={group} class="group">
          <h3>{group}</h3>
          <div class="options">
            {members.map((option) => (
              <OptionButton key={keyOf(option)} by={by} option={option} isRuling={isRuling} />
            ))}
          </div>
        </section>
      ))}
    </>
  );
}

/** What an option leaves of the pools that it is paid from. A lone pool needs no name. */
export function leftAfter({ hint, step }: Option, vitals: Vitals | undefined): string | undefined {
  const pools = lastingPools(vitals?.gauges);
  const [main, second] = pools;
  if (!main) return undefined;
  // With several pools, there is no telling which of them reactions are paid from.
  if (step.do === "end_turn") return second ? undefined : `keep ${main.value} to react`;
  const left = pools.flatMap((pool) => {
    const due = pool === main ? hint?.points : hint?.other_points?.[pool.key];
    if (!due) return [];
    const value = Math.max(0, pool.value - due);
    return [second ? counted(value, pool.label) : value];
  });
  return left.length > 0 ? `leaves ${left.join(", ")}` : undefined;
}

export function grouped(options: Option[]): [string, Option[]][] {
  const headings = new Set(options.map(({ group }) => group));
  return [...headings].map((heading) => [heading, options.filter(({ group }) => group === heading)]);
}
