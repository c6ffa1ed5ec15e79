"""The benchmark's command line. `benchmarks/run` sets up, and then comes here."""

import json
import resource
import signal
import time
from pathlib import Path

import click

from benchmarks.chart import chart
from benchmarks.findings import Findings
from benchmarks.parts import crowds, fog, history, isolation, play
from benchmarks.rig import HERE, OURS, Effort, Figures, say

PARTS = {
    "tables": play.tables,
    "latency": play.latency,
    "spectators": play.spectators,
    "replay": history.replay,
    "long-logs": history.long_logs,
    "crowds": crowds.crowds,
    "fog": fog.fog,
    "deployments": play.deployments,
    "isolation": isolation.isolation,
    "idle": play.idle,
}
TARGETS = {
    "tables_vs_boardgameio": (1, "more"),
    "spectators_vs_boardgameio": (4, "more"),
    "spectators_vs_colyseus": (0.8, "more"),
    "latency_vs_boardgameio": (1, "more"),
    "replay_vs_eventsourcing": (5, "more"),
    "long_log_slowdown": (1.5, "less"),
}
TOMB = HERE.parent.parent / "shared" / "maps" / "dungeondraft-tomb-with-picture.dd2vtt"
CHARTED = {"tables", "latency", "spectators", "replay"}


@click.command()
@click.option("--quick", is_flag=True, help="One short run of each part, in place of the medians of three.")
@click.option("--only", type=click.Choice(list(PARTS)), multiple=True, help="Run this part. It may be repeated.")
@click.option("--ours", is_flag=True, help="Run once, without the peers, and say when to attach a profiler.")
@click.option("--seconds", type=click.FloatRange(0.1, 300), help="How long tables play, once they are warm.")
@click.option("--map", "map_file", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="The fog's map.")
@click.option("--json", "as_json", is_flag=True, help="End with one line of JSON: the ratios, and the `raw` figures.")
@click.option("--chart", "draw", is_flag=True, help="Write docs/performance.svg.")
def main(
    quick: bool,
    only: tuple[str, ...],
    ours: bool,
    seconds: float | None,
    map_file: Path | None,
    as_json: bool,
    draw: bool,
) -> None:
    """Measure Counterturn beside its peers, and print Markdown tables. docs/performance.md has the method."""
    if draw and (ours or not CHARTED.issubset(only or PARTS)):
        raise click.UsageError(f"The chart needs the peers, and these parts: {', '.join(sorted(CHARTED))}.")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped too.
    ratios, raw = {}, {}
    for name in only or PARTS:
        say(f"==> {name}")
        began = time.monotonic()
        findings = PARTS[name](Effort(quick, ours, seconds, map_file or TOMB))
        say(f"  took {time.monotonic() - began:.0f} s")
        print(findings.markdown(), flush=True)
        ratios |= findings.ratios
        raw[name] = findings.raw
    if ratios:
        print(against_targets(ratios, raw).markdown())
    if draw:
        (HERE.parent / "docs" / "performance.svg").write_text(chart(raw), encoding="utf-8")
        print("![Counterturn beside its peers](performance.svg)\n")
    if as_json:
        print(json.dumps(ratios | {"quick": quick, "raw": raw}))


def against_targets(ratios: dict[str, float], raw: Figures) -> Findings:
    rows = [("Key", "Ratio", "Target", "Met")]
    for key, (target, side) in TARGETS.items():
        if key in ratios:
            met = "Yes" if (ratios[key] >= target if side == "more" else ratios[key] <= target) else "No"
            if key == "latency_vs_boardgameio" and not raw["latency"][OURS]["held_pace"]:
                met = "No: the pace was not held"
            rows.append((f"`{key}`", ratios[key], f"{target} or {side}", met))
    return Findings("Targets", rows, ratios)


main(prog_name="benchmarks/run")
