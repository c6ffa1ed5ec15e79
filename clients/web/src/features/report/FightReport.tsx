import type { HistorySource } from "../../api/history";
import { useRequest } from "../../lib/useRequest";
import { ErrorMessage } from "../../ui/ErrorMessage";
import type { CombatantStats, Report as Figures, RoundStats } from "../../wire/types";
import { ColumnChart, DieFairnessChart } from "./charts";

/** How long to wait before asking. A report reads the whole log, so a table in play is given time to settle. */
const PAUSE_MS = 150;

type Measure = Exclude<keyof RoundStats, "round" | "fight" | "attacks" | "other_pools">;

const sum = ({ rounds }: CombatantStats, measure: Measure | "attacks") =>
  rounds.reduce((total, round) => total + (round[measure] ?? 0), 0);

/** The same figures, with one of the other pools in the main one's place. */
const withPool = (stats: CombatantStats, place: number): CombatantStats => ({
  ...stats,
  rounds: stats.rounds.map((round) => ({ ...round, pool: round.other_pools?.[place] ?? 0 })),
});

/** Says what the columns are, if they are more than the rounds of one fight. */
function courseOf(rounds: RoundStats[]): string {
  if (rounds.every(({ round }) => round > 0)) return "";
  const parts = rounds.flatMap(({ round, fight }, place) => {
    if (round === 0) return "exploring (1 column)";
    return rounds[place + 1]?.round ? [] : `fight ${fight} (${round})`;
  });
  return ` From left to right: ${parts.join(", ")}.`;
}

/** `FightReport` charts each combatant's rounds and dice. It is fetched again whenever `version` changes. */
export function FightReport({ source, at, version }: { source: HistorySource; at: number; version: string }) {
  const { response, problem, stale } = useRequest(version, () => source.report(at), PAUSE_MS);
  return (
    <div class="report" aria-busy={stale}>
      <ErrorMessage text={problem} />
      {response && <Charts figures={response} />}
    </div>
  );
}

function Charts({ figures: { pool, other_pools = [], combatants } }: { figures: Figures }) {
  if (!combatants.some(({ rounds }) => rounds.length)) return <p class="faint">The fight has not begun.</p>;
  const exact = combatants.every(({ rounds }) => rounds.every(({ dealt }) => dealt !== null));
  const all = {
    dealt: "Damage dealt",
    taken: "Damage taken",
    hits: "Hits",
    reactions: "Reactions",
    pool: `${pool} left`,
  };
  const measures = (Object.entries(all) as [Measure, string][]).filter(([measure]) => exact || measure !== "dealt");
  // Each measure has one scale, so that combatants can be compared at a glance.
  const peak = (measure: Measure) =>
    combatants
      .flatMap(({ rounds }) => rounds)
      .reduce((most, round) => Math.max(most, round[measure === "hits" ? "attacks" : measure] ?? 0), 1);
  const scales = measures.map(([measure, label]) => ({ measure, label, most: peak(measure) }));
  const allRounds = combatants.flatMap(({ rounds }) => rounds);
  const otherPools = other_pools.map((name, place) => {
    const most = allRounds.reduce((most, round) => Math.max(most, round.other_pools?.[place] ?? 0), 1);
    return { place, label: `${name} left`, most };
  });
  return (
    <>
      <p class="faint">
        A column is a round, or a die’s face, where fair dice tend to the dashed line. What was undone counts only among
        the dice.
        {courseOf(combatants[0]?.rounds ?? [])}
        {!exact && " Other sides, and the damage dealt to them, are left out."}
      </p>
      {combatants.map((stats) => (
        <section key={stats.who.id} class="career" aria-label={stats.who.name}>
          <h2>
            {stats.who.name} <small>{[stats.side, stats.fate].filter(Boolean).join(" · ")}</small>
          </h2>
          <div class="figures">
            {scales.map((scale) => (
              <ByRound key={scale.measure} stats={stats} {...scale} />
            ))}
            {otherPools.map(({ place, ...scale }) => (
              <ByRound key={place} stats={withPool(stats, place)} measure="pool" {...scale} />
            ))}
          </div>
          <div class="figures dice">
            {stats.dice.map((spread) => (
              <DieFairnessChart key={spread.sides} spread={spread} />
            ))}
          </div>
        </section>
      ))}
    </>
  );
}

function ByRound({
  stats,
  measure,
  label,
  most,
}: {
  stats: CombatantStats;
  measure: Measure;
  label: string;
  most: number;
}) {
  const values = stats.rounds.map((round) => round[measure] ?? 0);
  const attacks = measure === "hits" ? stats.rounds.map((round) => round.attacks) : undefined;
  return (
    <figure class={measure}>
      <figcaption>
        <b>{measure === "pool" ? values.at(-1) : sum(stats, measure)}</b>
        {attacks && <small> of {sum(stats, "attacks")}</small>} <span>{label}</span>
      </figcaption>
      <ColumnChart label={`${label} by round`} values={values} behind={attacks} most={most} />
    </figure>
  );
}
