"""What one table's heaviest requests cost a second table. To run only some, name them:

python -m benchmarks.parts.isolation routes crowd
"""

import asyncio
import json
import re
import sys
import time
from collections.abc import Awaitable, Callable, Sequence
from multiprocessing import get_context
from multiprocessing.connection import Connection
from pathlib import Path

import httpx
from websockets.sync.client import connect

from benchmarks.findings import Findings
from benchmarks.rig import CACHE, PATIENCE, Effort, Figures, running, say
from benchmarks.workload.heavy_requests import CASES, HeavyTable
from tests.support.processes import Server
from tests.support.served_table import DUEL

PAUSE = 0.04
"""Between pairs of requests, which keeps the second table within its limit of messages."""
Case = Callable[[HeavyTable], Awaitable[str | None]]
COLUMNS = {
    "ping_ms": "Worst ping, ms",
    "busy_ms": "Most CPU during a ping, ms",
    "area_ms": "Worst area, ms",
    "cpu_s": "CPU in all, s",
    "peak_mb": "Peak memory, MB",
    "after_mb": "Afterwards, MB",
    "remark": "",
}


def isolation(_: Effort | None = None, cases: Sequence[Case] = CASES) -> Findings:
    CACHE.mkdir(exist_ok=True)
    raw = {case.__name__: _measure(case) for case in cases}
    rows = [(case.__doc__, *(raw[case.__name__][name] for name in COLUMNS)) for case in cases]
    return Findings("A second table, beside one that is heavy", [("The first table", *COLUMNS.values()), *rows], raw)


def _measure(case: Case) -> Figures:
    with running(redis=False) as rig:
        [server], context = rig.nodes, get_context("spawn")
        ours, theirs = context.Pipe()
        # A process of its own, so that reading the heavy table's answers does not hold it up.
        second = context.Process(target=_ask, args=(server.port, server.pid, server.open_table(text=DUEL), theirs))
        second.start()
        theirs.close()
        try:
            ours.recv()
            before, remark = _cpu_ms(server.pid), asyncio.run(_run(case, server))
            ours.send("done")
            figures = ours.recv() | {"cpu_s": (_cpu_ms(server.pid) - before) / 1e3, "remark": remark or ""}
        finally:
            second.kill()
        status = Path(f"/proc/{server.pid}/status").read_text()
        for name, key in (("peak_mb", "VmHWM"), ("after_mb", "VmRSS")):
            figures[name] = int(re.search(rf"{key}:\s*(\d+)", status)[1]) // 1_000
    say(f"  {case.__name__}: {figures}")
    return figures


async def _run(case: Case, server: Server) -> str | None:
    host = {"Authorization": f"Bearer {server.host_key}"}
    http = httpx.AsyncClient(base_url=f"{server.url}/api/", headers=host, trust_env=False, timeout=PATIENCE)
    async with asyncio.timeout(PATIENCE), http, HeavyTable(server, http) as table:
        return await case(table)


def _ask(port: int, pid: int, hosted: Figures, parent: Connection) -> None:
    """Plays the second table, until the parent says that it is done."""
    with connect(f"ws://127.0.0.1:{port}/ws", proxy=None) as socket:

        def waited_ms(request: Figures) -> float:
            began = time.perf_counter()
            socket.send(json.dumps(request | {"id": "asked"}))
            while "id" not in json.loads(socket.recv()):
                pass
            return 1e3 * (time.perf_counter() - began)

        socket.send(json.dumps({"type": "hello", "table": hosted["id"], "secret": hosted["secret"]}))
        waited_ms({"type": "ping"})
        parent.send("seated")
        worst = dict.fromkeys(("ping_ms", "busy_ms", "area_ms"), 0.0)
        while not parent.poll(PAUSE):
            before, ping_ms, after = _cpu_ms(pid), waited_ms({"type": "ping"}), _cpu_ms(pid)
            now = ping_ms, after - before, waited_ms({"type": "area", "at": [2, 2], "feet": 10})
            worst = {name: max(most, figure) for (name, most), figure in zip(worst.items(), now, strict=True)}
        parent.send(worst)


def _cpu_ms(pid: int) -> float:
    return sum(int(file.read_text().split()[0]) for file in Path(f"/proc/{pid}/task").glob("*/schedstat")) / 1e6


if __name__ == "__main__":
    print(isolation(cases=[case for case in CASES if case.__name__ in sys.argv[1:]] or CASES).markdown())
