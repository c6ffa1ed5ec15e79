"""The benchmark's command line. `benchmarks/run` sets up, and then comes here."""

import json
import resource
import signal
import time
from pathlib import Path

import click

from benchmarks.browser import chromium
from benchmarks.chart import CHARTED, chart
from benchmarks.findings import Findings
from benchmarks.machine import in_words, machine
from benchmarks.parts import history, hosting, isolation, pages, referee, spectators, tables, traffic
from benchmarks.rig import HERE, Effort, say
from benchmarks.targets import against_targets

PARTS = {
    "tables": tables.tables,
    "bytes": traffic.traffic,
    "referee": referee.referee,
    "spectators": spectators.spectators,
    "deployments": hosting.deployments,
    "idle": hosting.idle,
    "replay": history.replay,
    "long-logs": history.long_logs,
}
IN_A_BROWSER = {"joining": pages.first_load, "fog": pages.fog, "crowded-map": pages.crowd}
ON_REQUEST = {"isolation": isolation.isolation}
"""Parts that run only when they are named."""
ALL = PARTS | IN_A_BROWSER | ON_REQUEST
TOMB = HERE.parent.parent / "shared" / "maps" / "dungeondraft-tomb-with-picture.dd2vtt"


@click.command(epilog="--python PATH runs it on that Python. The default is conda-forge's, if micromamba is on PATH.")
@click.option("--quick", is_flag=True, help="One small run of each part, to see that it works.")
@click.option("--only", type=click.Choice(list(ALL)), multiple=True, help="Run this part. May be repeated.")
@click.option("--ours", is_flag=True, help="Run once, without the peers, and say when to attach a profiler.")
@click.option("--seconds", type=click.FloatRange(0.1, 300), help="How long tables play, once they are warm.")
@click.option("--map", "map_file", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="The fog's map.")
@click.option("--json", "as_json", is_flag=True, help="End with one line of JSON: the targets' keys, and all in `raw`.")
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
    """Measure Counterturn beside its peers, and print the figures of docs/performance.md, which has the method."""
    if draw and (quick or ours or not CHARTED.issubset(only or PARTS)):
        raise click.UsageError(f"The chart needs a full run, with the peers, of: {', '.join(sorted(CHARTED))}.")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that the servers are stopped too.
    ran_on, found = machine(), dict[str, Findings]()
    print(f"{in_words(ran_on)}\n", flush=True)
    if not chromium.PROGRAM:
        say(f"Chromium is not on PATH, and these parts need it: {', '.join(IN_A_BROWSER)}.")
    try:
        for name in only or [*PARTS, *(IN_A_BROWSER if chromium.PROGRAM else ())]:
            say(f"==> {name}")
            began = time.monotonic()
            found[name] = ALL[name](Effort(quick, ours, seconds, map_file or TOMB))
            say(f"  took {time.monotonic() - began:.0f} s")
    finally:  # A part that fails does not lose those before it.
        keys = {key: figure for findings in found.values() for key, figure in findings.keys.items()}
        for findings in (*([against_targets(keys)] if keys else []), *found.values()):
            print(findings.markdown())
    raw = {name: findings.raw for name, findings in found.items()}
    if draw:
        (HERE.parent / "docs" / "performance.svg").write_text(chart(raw), encoding="utf-8")
    if as_json:
        print(json.dumps(keys | {"quick": quick, "machine": ran_on, "raw": raw}))


main(prog_name="benchmarks/run")
