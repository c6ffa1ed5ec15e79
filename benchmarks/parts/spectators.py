"""One table before a large audience, beside boardgame.io and Colyseus."""

from statistics import fmean, median

from benchmarks.findings import Findings, merged, ratios
from benchmarks.rig import BOARDGAMEIO, COLYSEUS, OURS, Effort, Figures, running
from benchmarks.workload.encounters import ROUND, RULES, keep

SPECTATORS, RUNS = 1_000, 5
PEERS = {"spectators_vs_boardgameio": BOARDGAMEIO, "spectators_vs_colyseus": COLYSEUS}


def spectators(effort: Effort) -> Findings:
    def watch(system: str, rules: str) -> Figures:
        with running(system) as rig:
            [figures] = rig.load(
                tables=1,
                spectators=SPECTATORS,
                encounters=[keep(rules)],
                warm_up=ROUND // 2,
                stretches=[effort.stretch(ROUND if effort.quick else 2 * ROUND)],
                announce=effort.ours_only,
            )
        return figures

    def measure(system: str) -> Figures:
        return merged([watch(system, rules) for rules in (effort.rules if system == OURS else RULES[:1])], fmean)

    systems = effort.systems(*PEERS.values())
    runs = [{system: measure(system) for system in systems} for _ in range(RUNS if effort.runs > 1 else 1)]
    found = merged(runs, median)
    rows = [("System", "CPU an update, ms", "Least", "Most", "Median to the last client, ms", "Bytes a client")]
    for system, one in found.items():
        costs = one["cpu_ms_of_each_run"] = [run[system]["cpu_ms"] for run in runs]
        rows.append((system, one["cpu_ms"], min(costs), max(costs), one["p50_ms"], round(one["bytes"])))
    worst = merged([ratios(run, "cpu_ms", **PEERS) for run in runs], min)
    return Findings(f"One table and {SPECTATORS:,} spectators", rows, found, worst)
