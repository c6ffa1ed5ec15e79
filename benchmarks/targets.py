"""The figures that the project aims for."""

from benchmarks.findings import Findings

TARGETS = {
    "tables_vs_boardgameio": (0.4, "more"),
    "tables_vs_stored_boardgameio": (1, "more"),
    "latency_vs_boardgameio": (0.5, "more"),
    "bytes_vs_boardgameio": (3, "more"),
    "referee_vs_showdown": (0.7, "more"),
    "spectators_vs_boardgameio": (6, "more"),
    "spectators_vs_colyseus": (1, "more"),
    "replay_vs_eventsourcing": (5, "more"),
    "long_log_slowdown": (1.5, "less"),
    "idle_tables_mb": (500, "less"),
    "first_load_kb": (150, "less"),
    "rejoin_kb": (15, "less"),
    "fog_step_ms": (100, "less"),
}


def against_targets(keys: dict[str, float]) -> Findings:
    rows = [("Key", "Figure", "Target", "Met")]
    for key, (target, side) in TARGETS.items():
        if key in keys:
            met = keys[key] >= target if side == "more" else keys[key] <= target
            rows.append((f"`{key}`", keys[key], f"{target} or {side}", "Yes" if met else "No"))
    return Findings("Targets", rows, keys)
