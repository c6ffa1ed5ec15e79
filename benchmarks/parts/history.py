"""Long logs: rebuilding one, playing on in it, and seeking in it."""

import json
import subprocess
import sys
import time
from collections import deque
from itertools import count
from random import Random
from statistics import median

from websockets.sync.client import connect

from benchmarks.findings import Findings, interleaved, merged, ratios
from benchmarks.rig import CACHE, HERE, OURS, PATIENCE, Effort, Figures, Rig, running, scratch, store_log
from benchmarks.workload.encounters import PARTY, ROUND
from benchmarks.workload.long_logs import LONG, SHORT, long_log, rehearsal_log, write_logs
from counterturn_server.stores.sqlite import SqliteStore

LIBRARY = "eventsourcing"

_COLUMNS = {
    "cpu_ms": "CPU a command, ms",
    "opening_ms": "Opening, ms",
    "seek_ms": "Seeking, ms",
    "first_seek_ms": "The first seek",
    "why_ms": "Why, ms",
}


def replay(effort: Effort) -> Findings:
    events = _longest(effort)
    with scratch() as folder:
        store = folder / "tables.sqlite"
        tables = {rules: store_log(long_log(rules, events), SqliteStore(store)) for rules in effort.rules}

        def measure(case: str) -> Figures:
            if case == LIBRARY:
                file = CACHE / f"{LIBRARY}-{events}.sqlite"
                return {"seconds": _printed(HERE / "peers" / "rebuild.py", file, events)}
            return {"seconds": _printed("-m", "benchmarks.parts.rebuild", store, tables[case], events)}

        found = interleaved(effort.runs, [*tables, *effort.systems(LIBRARY)[1:]], measure)
    rows = [("System", "CPU, s", "Events a second")]
    rows += [
        (f"`{case}`" if case == LIBRARY else f"{OURS}, `{case}`", one["seconds"], events / one["seconds"])
        for case, one in found.items()
    ]
    found[OURS] = {"seconds": max(found[rules]["seconds"] for rules in tables)}
    keys = ratios(found, "seconds", replay_vs_eventsourcing=LIBRARY)
    return Findings(f"Rebuilding {events:,} events from SQLite", rows, found, keys)


def long_logs(effort: Effort) -> Findings:
    longest = _longest(effort)
    found = {rules: _lengths(effort, rules, longest) for rules in effort.rules}
    rows = [("Rules", "Events", *_COLUMNS.values())]
    rows += [
        (f"`{rules}`", events, *(one[name] for name in _COLUMNS))
        for rules, lengths in found.items()
        for events, one in lengths.items()
    ]
    slowdown = max(one[longest][name] / one[SHORT][name] for one in found.values() for name in ("cpu_ms", "opening_ms"))
    return Findings("Long logs", rows, found, {"long_log_slowdown": slowdown})


def _longest(effort: Effort) -> int:
    """The events of the long logs, which are written by the time that it returns."""
    events = LONG // 10 if effort.quick else LONG
    write_logs(effort.rules, events)
    return events


def _lengths(effort: Effort, rules: str, longest: int) -> dict[int, Figures]:
    with running() as rig:
        rehearsal = rig.host(rehearsal_log(rules))
        hosted = {events: rig.host(long_log(rules, events)) for events in (SHORT, longest)}
        copies = count()

        def playing(events: int) -> Figures:
            copy = next(copies) if events == SHORT else 0
            table = rig.host(long_log(rules, events, copy)) if copy else hosted[events]
            stretches = [{"commands": 2 * ROUND}]
            return rig.load(tables=1, hosted=table, warm_up=10, stretches=stretches, announce=effort.ours_only)[0]

        opened = _openings(rig, rehearsal, hosted, effort.runs)
        seeks = 20 if effort.quick else 100
        sought = {events: _seek(rig, table, PARTY[rules][0], seeks) for events, table in hosted.items()}
        rig.nodes[0].restart()
        rig.load(tables=1, hosted=rehearsal, warm_up=2 * ROUND, stretches=[])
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
    """From the `hello` of the GM's page until both the snapshot and the offer have come."""
    with connect(f"ws://127.0.0.1:{rig.nodes[0].port}/ws", proxy=None, max_size=None) as socket:
        began = time.perf_counter()
        socket.send(json.dumps({"type": "hello", "table": table["id"], "secret": table["secret"], "lean": True}))
        messages = [socket.recv(PATIENCE), socket.recv(PATIENCE)]
        took = time.perf_counter() - began
    assert [json.loads(message)["type"] for message in messages] == ["snapshot", "offer"]
    return {"opening_ms": 1000 * took}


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

        first = timed("reel", at=2)
        last = http.get(f"tables/{table['id']}/outline").json()["last"]
        places = Random(1).choices(range(10, last), k=seeks)
        reels = [timed("reel", at=at, **{"as": ("gm", player)[n % 2]}) for n, at in enumerate(places)]
        whys = [timed("why", at=at) for at in places if has_a_line(at)]
    return {"first_seek_ms": first, "seek_ms": median(reels), "why_ms": median(whys)}


def _printed(*arguments: object) -> float:
    """The number that a fresh Python prints."""
    return float(subprocess.check_output([sys.executable, *map(str, arguments)]))
