import type { Gauge } from "../wire/types";
import { counted } from "./words";

/** The pools that mean something outside their owner's turn, the main one first. */
export function lastingPools(gauges: Gauge[] = []): Gauge[] {
  return gauges.filter(({ role, turn_only }) => role === "pool" && !turn_only);
}

/** What is left of each of them, as in "2 actions" and "1 reaction". */
export function poolsInWords(gauges: Gauge[] | undefined): string[] {
  return lastingPools(gauges).map(({ value, label }) => counted(value, label));
}
