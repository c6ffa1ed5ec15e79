"""Long logs: rebuilding one, playing on in it, and seeking in it."""

import json
import os
import subprocess
import sys
import time
from collections import deque
from pathlib import Path
from random import Random
from statistics import median

from websockets.sync.client import connect

from benchmarks.findings import Findings, interleaved, merged
from benchmarks.parts.play import ROUND
from benchmarks.rig import CACHE, HERE, OURS, PATIENCE, Effort, Figures, Rig, running
from benchmarks.workload.encounters import PARTY, RULES
from benchmarks.workload.long_logs import LONG, MIDDLING, SHORT, long_log, rehearsal_log

LIBRARY = "eventsourcing"

_COLUMNS = {
    "cpu_ms": "CPU a command, ms",
    "opening_ms": "Opening, ms",
    "opening_cpu_ms": "Its CPU",
    "seek_ms": "Seeking, ms",
    "slowest_seek_ms": "Slowest seek",
    "why_ms": "Why, ms",
}


def replay(effort: Effort) -> Findings:
    with running(redis=False) as rig:
        tables = {rules: rig.host(long_log(rules, LONG))["id"] for rules in _rules(effort)}
        rig.nodes[0].terminate()
        store = rig.nodes[0].folder / "kept" / "tables.sqlite"

        def measure(case: str) -> Figures:
            if case == LIBRARY:
                file = CACHE / f"{LIBRARY}-{LONG}.sqlite"
                return {"seconds": _printed(HERE / "peers" / "rebuild.py", file, LONG, PYTHONPATH=CACHE / "python")}
            return {"seconds": _printed("-m", "benchmarks.parts.rebuild", store, tables[case], LONG)}

        found = interleaved(3, [*tables, *effort.systems(LIBRARY)[1:]], measure)
    rows = [("System", "CPU, s", "Events a second")]
    rows += [
        (f"`{case}`" if case == LIBRARY else f"{OURS}, `{case}`", one["seconds"], LONG / one["seconds"])
        for case, one in found.items()
    ]
    slower = max(found[rules]["seconds"] for rules in tables)
    ratios = {"replay_vs_eventsourcing": found[LIBRARY]["seconds"] / slower} if LIBRARY in found else {}
    return Findings(f"Rebuilding {LONG:,} events from SQLite", rows, found, ratios)


def long_logs(effort: Effort) -> Findings:
    found = {rules: _lengths(effort, rules) for rules in _rules(effort)}
    rows = [("Rules", "Events", *_COLUMNS.values())]
    slowdowns, remarks = [], []
    for rules, lengths in found.items():
        for events, one in lengths.items():
            rows.append((f"`{rules}`", events, *(one[name] for name in _COLUMNS)))
        command, opening = (lengths[LONG][name] / lengths[SHORT][name] for name in ("cpu_ms", "opening_ms"))
        slowdowns += [command, opening]
        remarks.append(
            f"In `{rules}`, a command costs {command:.2f} times as much at {LONG:,} events as at {SHORT:,}, and "
            f"opening {opening:.2f} times. The first seek after opening takes "
            f"{lengths[LONG]['first_seek_ms']:,.0f} ms, and the outline {lengths[LONG]['outline_ms']:,.0f} ms."
        )
    return Findings("Long logs", rows, found, {"long_log_slowdown": max(slowdowns)}, remarks)


def _rules(effort: Effort) -> tuple[str, ...]:
    return RULES[:1] if effort.quick else RULES


def _lengths(effort: Effort, rules: str) -> dict[int, Figures]:
    with running() as rig:
        rehearsal = rig.host(rehearsal_log(rules))
        hosted = {events: rig.host(long_log(rules, events)) for events in (SHORT, MIDDLING, LONG)}
        copies = dict.fromkeys(hosted, 0)

        def playing(events: int) -> Figures:
            fresh = copies[events] and events != LONG
            table = rig.host(long_log(rules, events, copies[events])) if fresh else hosted[events]
            copies[events] += 1
            stretch = {"commands": 3 * ROUND}
            return rig.load(tables=1, hosted=table, warm_up=10, stretch=stretch, announce=effort.ours_only)

        opened = _openings(rig, rehearsal, hosted, effort.runs)
        rig.nodes[0].restart()
        seeks = 20 if effort.quick else 200
        sought = {events: _seek(rig, table, PARTY[rules][0], seeks) for events, table in hosted.items()}
        rig.nodes[0].restart()
        rig.load(tables=1, hosted=rehearsal, warm_up=3 * ROUND, stretch=None)
        played = interleaved(effort.runs, hosted, playing)
    return {events: played[events] | opened[events] | sought[events] for events in hosted}


def _openings(rig: Rig, rehearsal: Figures, hosted: dict[int, Figures], runs: int) -> dict[int, Figures]:
    """The tables share what a node remembers of their map, so each takes every place in the order as often."""
    taken, order = {events: [] for events in hosted}, deque(hosted)
    for _ in range(runs * len(order)):
        rig.nodes[0].restart()
        _open(rig, rehearsal)  # What a process does only once is no part of any figure.
        for events in order:
            taken[events].append(_open(rig, hosted[events]))
        order.rotate()
    return {events: merged(figures, median) for events, figures in taken.items()}


def _open(rig: Rig, table: Figures) -> Figures:
    """From the GM's `hello` until both the snapshot and the offer have come."""
    with connect(f"ws://127.0.0.1:{rig.nodes[0].port}/ws", proxy=None, max_size=None) as socket:
        before, began = rig.cpu_ms(), time.perf_counter()
        socket.send(json.dumps({"type": "hello", "table": table["id"], "secret": table["secret"]}))
        messages = [socket.recv(PATIENCE), socket.recv(PATIENCE)]
        took = time.perf_counter() - began
        time.sleep(0.02)  # A process's time is counted when it stops running.
        spent = rig.cpu_ms() - before
    assert [json.loads(message)["type"] for message in messages] == ["snapshot", "offer"]
    return {"opening_ms": 1000 * took, "opening_cpu_ms": spent}


def _seek(rig: Rig, table: Figures, player: str, seeks: int) -> Figures:
    """Asks for random moments over HTTP, as the replay page does, by turns as the GM and as a player."""
    _open(rig, table)
    with rig.http() as http:

        def timed(what: str, **query: str | int) -> float:
            began = time.perf_counter()
            http.get(f"tables/{table['id']}/{what}", params=query).raise_for_status()
            return 1000 * (time.perf_counter() - began)

        def has_a_line(at: int) -> bool:
            [entry] = http.get(f"tables/{table['id']}/reel", params={"at": at, "views": False}).json()["chapters"]
            return bool(entry["beats"])

        first, outline = timed("reel", at=2), timed("outline")
        last = http.get(f"tables/{table['id']}/outline").json()["last"]
        places = Random(1).choices(range(10, last), k=seeks)
        reels = [timed("reel", at=at, **{"as": ("gm", player)[n % 2]}) for n, at in enumerate(places)]
        whys = [timed("why", at=at) for at in places if has_a_line(at)]
    return {
        "first_seek_ms": first,
        "outline_ms": outline,
        "seek_ms": median(reels),
        "slowest_seek_ms": max(reels),
        "why_ms": median(whys),
    }


def _printed(*arguments: object, **variables: Path) -> float:
    """The number that a fresh Python prints."""
    return float(subprocess.check_output([sys.executable, *map(str, arguments)], env=os.environ | variables))
