"""The parts that need a browser."""

from benchmarks.browser import crowded_map, fog_step, joining
from benchmarks.findings import Findings
from benchmarks.rig import Effort


def first_load(effort: Effort) -> Findings:
    found = {rules: joining.join(rules) for rules in effort.rules}
    rows = [("Rules", "First load, kB", "Rejoining, kB", "Reloading the page, kB")]
    rows += [(f"`{rules}`", *one.values()) for rules, one in found.items()]
    worst = {key: max(one[key] for one in found.values()) for key in ("first_load_kb", "rejoin_kb")}
    return Findings(f"A phone joins after {joining.COMMANDS} commands", rows, found, worst)


def fog(effort: Effort) -> Findings:
    title = "The fog after a step"
    if not effort.map.is_file():
        return Findings(title, (), {}, remarks=["Skipped: name a Universal VTT map that has a picture with `--map`."])
    raw = fog_step.walk(effort.map)
    headings = "Steps that showed new ground", "Median, ms", "Worst, ms", "Server's CPU a step, ms"
    row = f"{raw['timed']} of {raw['steps']}", raw["median_ms"], raw["worst_ms"], raw["cpu_ms"]
    return Findings(title, [headings, row], raw, {"fog_step_ms": raw["median_ms"]})


def crowd(_: Effort) -> Findings:
    raw = crowded_map.measure()
    rows = [
        ("Measure", "Figure"),
        ("Panning on the GM's laptop, frames a second", raw["laptop_fps"]),
        ("Panning on a phone-sized screen, frames a second", raw["phone_fps"]),
        ("A step, from the tap to the GM's page, ms", raw["step_ms"]),
    ]
    return Findings(f"{crowded_map.TOKENS} tokens on {crowded_map.SIDE} × {crowded_map.SIDE} tiles", rows, raw)
