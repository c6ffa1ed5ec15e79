"""The part that times the fog, which needs a map from outside the project, and a browser."""

from importlib.util import find_spec

from benchmarks.findings import Findings, interleaved
from benchmarks.rig import OURS, Effort

TITLE = "The fog after a step"


def fog(effort: Effort) -> Findings:
    if not effort.map.is_file():
        return Findings(TITLE, (), {}, remarks=["Skipped: name a Universal VTT map that has a picture with `--map`."])
    if not find_spec("playwright"):
        return Findings(TITLE, (), {}, remarks=["Skipped: it needs the tests' browser, which `scripts/test` installs."])
    from benchmarks.fog_step import walk

    raw = interleaved(effort.runs, [OURS], lambda _: walk(effort.map))[OURS]
    headings = "Steps that showed new ground", "Median, ms", "Worst, ms", "Server's CPU a step, ms"
    row = f"{raw['timed']:.0f} of {raw['steps']:.0f}", raw["median_ms"], raw["worst_ms"], raw["cpu_ms"]
    return Findings(TITLE, [headings, row], raw)
