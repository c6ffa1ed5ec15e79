"""Tables at play: against the peers, and Counterturn against itself."""

from statistics import fmean

from benchmarks.findings import Findings, interleaved, merged
from benchmarks.rig import BOARDGAMEIO, COLYSEUS, OURS, Effort, Figures, running
from benchmarks.workload.encounters import RULES, keep

TABLES, SPECTATORS, IDLE_TABLES = 100, 1_000, 1_000
PACE, EASY_PACE = 1_000, 200
"""Commands a second. The ratio is taken at the first."""
ROUND = 60
"""About so many commands make a round of the fight."""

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
    stretch = effort.stretch(ROUND if effort.quick else 3 * ROUND)
    found = interleaved(effort.runs, effort.systems(BOARDGAMEIO), lambda system: _busy(effort, system, stretch))
    rows = [("System", "CPU a command, ms", "Redis's part", "Commands a second", "Bytes a client", "The load's CPU")]
    rows += [
        (system, one["cpu_ms"], one["store_cpu_ms"] or "", one["rate"], one["bytes"], one["load_cpu_ms"])
        for system, one in found.items()
    ]
    ratios = _ratios(found, "cpu_ms", tables_vs_boardgameio=BOARDGAMEIO)
    return Findings(f"{TABLES} tables of 6 clients", rows, found, ratios, [_played(found[OURS])])


def latency(effort: Effort) -> Findings:
    def measure(case: tuple[str, int]) -> Figures:
        system, pace = case
        found = _busy(effort, system, {"seconds": effort.seconds or (4 if effort.quick else 15), "rate": pace})
        return found | {"pace": pace}

    paces = (PACE,) if effort.quick else (PACE, EASY_PACE)
    found = interleaved(effort.runs, [(one, pace) for pace in paces for one in effort.systems(BOARDGAMEIO)], measure)
    rows = [("System", "Pace", "Commands a second reached", "Median, ms", "99th percentile, ms", "CPU a command, ms")]
    rows += [(*case, one["rate"], one["p50_ms"], one["p99_ms"], one["cpu_ms"]) for case, one in found.items()]
    for one in found.values():
        one["held_pace"] = one["rate"] >= 0.95 * one["pace"]
    remarks = [
        f"**{system} did not hold {pace:,} commands a second.** Its times are those of a queue of every table."
        for (system, pace), one in found.items()
        if not one["held_pace"]
    ]
    raw = {system if pace == PACE else f"{system} at {pace}": one for (system, pace), one in found.items()}
    ratios = _ratios(raw, "p99_ms", latency_vs_boardgameio=BOARDGAMEIO)
    return Findings(f"{TABLES} tables, paced", rows, raw, ratios, remarks)


def spectators(effort: Effort) -> Findings:
    def watch(system: str, rules: str) -> Figures:
        with running(system) as rig:
            return rig.load(
                tables=1,
                spectators=SPECTATORS,
                encounters=[keep(rules)],
                warm_up=ROUND,
                stretch=effort.stretch(ROUND if effort.quick else 5 * ROUND),
                announce=effort.ours_only,
            )

    def measure(system: str) -> Figures:
        return merged([watch(system, rules) for rules in (RULES if system == OURS else RULES[:1])], fmean)

    found = interleaved(effort.runs, effort.systems(BOARDGAMEIO, COLYSEUS), measure)
    rows = [("System", "CPU an update, ms", "Median to the last client, ms", "Bytes a client")]
    rows += [(system, one["cpu_ms"], one["p50_ms"], one["bytes"]) for system, one in found.items()]
    ratios = _ratios(found, "cpu_ms", spectators_vs_boardgameio=BOARDGAMEIO, spectators_vs_colyseus=COLYSEUS)
    return Findings(f"One table and {SPECTATORS:,} spectators", rows, found, ratios)


def deployments(effort: Effort) -> Findings:
    count, warm_up, commands = (20, 10, 20) if effort.quick else (TABLES, ROUND, ROUND)
    cases = {
        "One node, Redis": ({}, {}),
        "One node, SQLite": ({"redis": False}, {}),
        "Two nodes, each table on one": ({"nodes": 2}, {}),
        "Two nodes, each table on both": ({"nodes": 2}, {"scattered": True}),
    }

    def measure(case: str) -> Figures:
        servers, seating = cases[case]
        with running(**servers) as rig:
            return rig.load(tables=count, warm_up=warm_up, stretch=effort.stretch(commands), **seating)

    found = interleaved(effort.runs, cases, measure)
    rows = [("Deployment", "CPU a command, ms", "Commands a second")]
    rows += [(case, one["cpu_ms"], one["rate"]) for case, one in found.items()]
    return Findings(f"Stores and nodes, with {count} tables", rows, found)


def idle(effort: Effort) -> Findings:
    count = IDLE_TABLES // 10 if effort.quick else IDLE_TABLES
    cases = {"All different, under fog": {}}
    found = {}
    for maps, seating in cases.items():
        with running() as rig:
            found[maps] = rig.load(tables=count, warm_up=0, stretch=None, **seating) | {"tables": count}
    rows = [("Maps", "Tables", "Sockets", "The node's resident memory, MB", "Redis's, MB")]
    rows += [(maps, count, one["sockets"], one["node_mb"], one["store_mb"]) for maps, one in found.items()]
    return Findings("Idle tables", rows, found)


def _busy(effort: Effort, system: str, stretch: Figures) -> Figures:
    with running(system) as rig:
        warm_up = ROUND // 3 if effort.quick else ROUND
        return rig.load(tables=TABLES, warm_up=warm_up, stretch=stretch, announce=effort.ours_only)


def _ratios(found: dict[str, Figures], figure: str, **peers: str) -> dict[str, float]:
    return {key: found[peer][figure] / found[OURS][figure] for key, peer in peers.items() if peer in found}


def _played(ours: Figures) -> str:
    mix = ours["mix"]
    shares = ", ".join(f"{mix.get(kind, 0) / sum(mix.values()):.1%} {words}" for kind, words in _KINDS.items())
    asked = {type: 100 * count / ours["commands"] for type, count in ours["sent"].items() if type != "act"}
    queries = ", ".join(f"`{type}` {count:.0f} times" for type, count in sorted(asked.items()))
    return (
        f"Counterturn played {ours['commands']:,.0f} commands of {ours['events']:.1f} events each: {shares}. "
        f"In 100 commands, a table's pages asked for {queries}. "
        "None was refused, and the store held every one."
    )
