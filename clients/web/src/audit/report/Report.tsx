import { Problem } from "../../widgets/Problem";
import type { Career, Report as Figures, Tally } from "../../wire/types";
import type { Archive } from "../archive";
import { useAnswer } from "../useAnswer";
import { Columns, Fairness } from "./charts";

/** The whole log is gone through for a report, so a table in play is given time to settle. */
const PAUSE_MS = 150;

type Measure = Exclude<keyof Tally, "round" | "attacks" | "other_pools">;

const sum = ({ rounds }: Career, measure: Measure | "attacks") =>
  rounds.reduce((total, tally) => total + (tally[measure] ?? 0), 0);

/** The same figures, with one of the other pools in the main one's place. */
const withPool = (career: Career, place: number): Career => ({
  ...career,
  rounds: career.rounds.map((tally) => ({ ...tally, pool: tally.other_pools?.[place] ?? 0 })),
});

/** `edition` changes whenever the figures may have. */
export function Report({ archive, at, edition }: { archive: Archive; at: number; edition: string }) {
  const { answer, problem, stale } = useAnswer(edition, () => archive.report(at), PAUSE_MS);
  return (
    <div class="report" aria-busy={stale}>
      <Problem text={problem} />
      {answer && <Charts figures={answer} />}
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
      .reduce((most, tally) => Math.max(most, tally[measure === "hits" ? "attacks" : measure] ?? 0), 1);
  const scales = measures.map(([measure, label]) => ({ measure, label, most: peak(measure) }));
  const tallies = combatants.flatMap(({ rounds }) => rounds);
  const otherPools = other_pools.map((name, place) => {
    const most = tallies.reduce((most, tally) => Math.max(most, tally.other_pools?.[place] ?? 0), 1);
    return { place, label: `${name} left`, most };
  });
  return (
    <>
      <p class="faint">
        A column is a round, or a die’s face, where fair dice tend to the dashed line. What was undone counts only among
        the dice.
        {!exact && " Other sides, and the damage dealt to them, are left out."}
      </p>
      {combatants.map((career) => (
        <section key={career.who.id} class="career" aria-label={career.who.name}>
          <h2>
            {career.who.name} <small>{career.side}</small>
          </h2>
          <div class="figures">
            {scales.map((scale) => (
              <ByRound key={scale.measure} career={career} {...scale} />
            ))}
            {otherPools.map(({ place, ...scale }) => (
              <ByRound key={place} career={withPool(career, place)} measure="pool" {...scale} />
            ))}
          </div>
          <div class="figures dice">
            {career.dice.map((spread) => (
              <Fairness key={spread.sides} spread={spread} />
            ))}
          </div>
        </section>
      ))}
    </>
  );
}

function ByRound({ career, measure, label, most }: { career: Career; measure: Measure; label: string; most: number }) {
  const values = career.rounds.map((tally) => tally[measure] ?? 0);
  const attacks = measure === "hits" ? career.rounds.map((tally) => tally.attacks) : undefined;
  return (
    <figure class={measure}>
      <figcaption>
        <b>{measure === "pool" ? values.at(-1) : sum(career, measure)}</b>
        {attacks && <small> of {sum(career, "attacks")}</small>} <span>{label}</span>
      </figcaption>
      <Columns label={`${label} by round`} values={values} behind={attacks} most={most} />
    </figure>
  );
}
