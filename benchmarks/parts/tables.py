"""Many tables at play, beside boardgame.io: what a command costs, and how long it takes."""

from statistics import median

from benchmarks.findings import Findings, merged, ratios
from benchmarks.rig import BOARDGAMEIO, OURS, STORED_BOARDGAMEIO, Effort, Figures, running
from benchmarks.workload.encounters import ROUND

TABLES = 100
PACE = 200
"""Commands a second, over all tables."""

_KINDS = {
    "move": "moves",
    "attack": "attacks",
    "ability": "spells",
    "answer": "answers to prompts",
    "end_turn": "ends of turn",
    "door": "doors",
    "other": "reloading and standing up",
}


def tables(effort: Effort) -> Findings:
    count = TABLES // 5 if effort.quick else TABLES
    paced = [{"seconds": 4 if effort.quick else 8, "rate": PACE}] * effort.runs

    def measure(system: str) -> Figures:
        stretches = [effort.stretch(3 * ROUND // 2), *([] if system == STORED_BOARDGAMEIO else paced)]
        with running(system) as rig:
            busy, *calm = rig.load(tables=count, warm_up=ROUND, stretches=stretches, announce=effort.ours_only)
        return busy | ({"paced": merged(calm, median)} if calm else {})

    found = {system: measure(system) for system in effort.systems(BOARDGAMEIO, STORED_BOARDGAMEIO)}
    waits = {system: one["paced"] for system, one in found.items() if "paced" in one}
    rows = [("System", "CPU a command, ms", "Commands a second", f"Median at {PACE} a second, ms", "99th percentile")]
    rows += [
        (system, one["cpu_ms"], one["rate"], *(waits.get(system, {}).get(key, "") for key in ("p50_ms", "p99_ms")))
        for system, one in found.items()
    ]
    keys = ratios(found, "cpu_ms", tables_vs_boardgameio=BOARDGAMEIO, tables_vs_stored_boardgameio=STORED_BOARDGAMEIO)
    keys |= ratios(waits, "p99_ms", latency_vs_boardgameio=BOARDGAMEIO)
    behind = [
        f"**{system} reached only {one['rate']:.0f} commands a second**, so its times are those of a queue."
        for system, one in waits.items()
        if one["rate"] < 0.95 * PACE
    ]
    return Findings(f"{count} tables of 6 clients", rows, found, keys, [_played(found[OURS]), *behind])


def _played(ours: Figures) -> str:
    commands = ours["commands"]
    shares = ", ".join(f"{ours['mix'].get(kind, 0) / commands:.0%} {words}" for kind, words in _KINDS.items())
    asked = {type: 100 * count / commands for type, count in ours["sent"].items() if count and type != "act"}
    queries = ", ".join(f"{count:.1f} `{type}`" for type, count in sorted(asked.items()))
    return (
        f"Counterturn played {commands:,} commands of {ours['events']:.1f} events each: {shares}. "
        f"For every 100 commands, its pages also sent {queries}. Redis took {ours['store_cpu_ms']:.2f} ms of a command."
    )
