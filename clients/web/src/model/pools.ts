import { counted } from "../lib/text";
import type { Gauge, Option, Vitals } from "../wire/types";

/** The pools that mean something outside their owner's turn, the main one first. */
export function lastingPools(gauges: Gauge[] = []): Gauge[] {
  return gauges.filter(({ role, turn_only }) => role === "pool" && !turn_only);
}

/** What is left of each of them, as in "2 actions" and "1 reaction". */
export function poolsInWords(gauges: Gauge[] | undefined): string[] {
  return lastingPools(gauges).map(({ value, label }) => counted(value, label));
}

/** What an option leaves of the pools that it is paid from. A lone pool needs no name. */
export function poolsLeftAfter({ hint, step }: Option, vitals: Vitals | undefined): string | undefined {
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
