"""Starts the servers on loopback, and puts the load generator on them."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, aclosing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx
from websockets.sync.client import connect

from benchmarks.workload.encounters import RULES, distinct_keeps
from counterturn_server.log.export_file import read_entries
from counterturn_server.repository.tables import TableRepository
from counterturn_server.stores.contract import Store
from counterturn_server.stores.redis import RedisStore
from tests.support.processes import HOST_KEY, Process, RedisServer, Server, reserved_port

HERE = Path(__file__).parent
CACHE = HERE / ".cache"
OURS, BOARDGAMEIO, COLYSEUS = "Counterturn", "boardgame.io", "Colyseus"
STORED_BOARDGAMEIO = "boardgame.io, FlatFile"
PEERS = {
    BOARDGAMEIO: ("boardgameio.js",),
    STORED_BOARDGAMEIO: ("boardgameio.js", "--store"),
    COLYSEUS: ("colyseus.js",),
}
"""Each peer's script, and its flags."""
PATIENCE = 600

Figures = dict[str, Any]


@dataclass(frozen=True)
class Effort:
    quick: bool
    ours_only: bool
    seconds: float | None
    """Play for this long, in place of a part's own number of commands."""
    map: Path
    """The Universal VTT file on which the fog is timed."""

    @property
    def runs(self) -> int:
        return 1 if self.quick or self.ours_only else 3

    @property
    def rules(self) -> tuple[str, ...]:
        return RULES[1:] if self.quick else RULES

    def systems(self, *peers: str) -> tuple[str, ...]:
        return (OURS,) if self.ours_only else (OURS, *peers)

    def stretch(self, commands: int) -> Figures:
        """So many commands at each table. A quick run is cut short if they take long."""
        if self.seconds:
            return {"seconds": self.seconds}
        return {"commands": commands, "seconds": 10} if self.quick else {"commands": commands}


def say(news: str) -> None:
    print(news, file=sys.stderr, flush=True)


@contextmanager
def scratch() -> Iterator[Path]:
    """In the checkout, since the system's temporary folder may be in memory, where a sync costs nothing."""
    CACHE.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="run-", dir=CACHE) as folder:
        yield Path(folder)


def store_log(log: bytes, store: Store) -> str:
    """Stores a log as an import does, without the time that verifying it takes. Gives the table's id."""
    entries = list(read_entries(log))
    table = entries[0].log.header.table

    async def restore() -> None:
        async with aclosing(store):
            repository, after = TableRepository(store, table), None
            for entry in entries:
                if not await repository.restore(entry, after, listed=entry is entries[-1]):
                    raise RuntimeError(f"The store has {table} already.")
                after = entry.log.head.hash

    asyncio.run(restore())
    return table


class Peer(Process):
    def __init__(self, folder: Path, script: str, *flags: str) -> None:
        super().__init__(folder)
        self.port = reserved_port()
        self._command = ("node", HERE / "peers" / script, str(self.port), *flags)

    def start(self) -> None:
        self._launch(self._command, "READY", os.environ | {"NODE_ENV": "production"})


@dataclass(frozen=True)
class Rig:
    system: str
    nodes: Sequence[Server | Peer]
    stores: Sequence[RedisServer]

    def load(self, *, tables: int, warm_up: int, stretches: Sequence[Figures], **more: object) -> list[Figures]:
        """Seats the tables, has each play `warm_up` commands, and measures each stretch: see load/main.js."""
        plan = {
            "system": BOARDGAMEIO if self.system == STORED_BOARDGAMEIO else self.system,
            "ports": [node.port for node in self.nodes],
            "nodes": [node.pid for node in self.nodes],
            "stores": [store.pid for store in self.stores],
            "host_key": HOST_KEY,
            "encounters": distinct_keeps(tables),
            "tables": tables,
            "warm_up": warm_up,
            "stretches": stretches,
        }
        command = ("node", HERE / "load" / "main.js")
        done = subprocess.run(
            command, input=json.dumps(plan | more).encode(), stdout=subprocess.PIPE, timeout=PATIENCE, check=True
        )
        return json.loads(done.stdout)

    def cpu_ms(self) -> float:
        """Of every thread of its nodes and stores, so far."""
        threads = (Path(f"/proc/{one.pid}/task").glob("*/schedstat") for one in (*self.nodes, *self.stores))
        return sum(int(file.read_text().split()[0]) for files in threads for file in files) / 1e6

    def http(self) -> httpx.Client:
        headers = {"Authorization": f"Bearer {HOST_KEY}"}
        url = f"http://127.0.0.1:{self.nodes[0].port}/api/"
        return httpx.Client(base_url=url, headers=headers, trust_env=False, timeout=PATIENCE)

    def host(self, log: bytes) -> Figures:
        """Puts a log into the rig's Redis. Gives the table's `id`, and its GM's `secret`."""
        table = store_log(log, RedisStore(self.stores[0].url))
        with self.http() as http:
            return http.post(f"tables/{table}/reopen").raise_for_status().json()

    def invite(self, table: Figures, seat: str) -> str:
        """A secret that opens this seat of a hosted table."""
        with connect(f"ws://127.0.0.1:{self.nodes[0].port}/ws", proxy=None, max_size=None) as gm:
            gm.send(json.dumps({"type": "hello", "table": table["id"], "secret": table["secret"]}))
            gm.send(json.dumps({"type": "invite", "id": "invite", "seat": seat}))
            return next(reply for reply in map(json.loads, gm) if "id" in reply)["secret"]


@contextmanager
def running(system: str = OURS, *flags: str, nodes: int = 1, redis: bool = True) -> Iterator[Rig]:
    """Fresh processes with their default settings. What they print goes to a file, and an error there fails the run."""
    with scratch() as folder, ExitStack() as started:
        if system != OURS:
            yield Rig(system, [started.enter_context(Peer(folder, *PEERS[system], *flags))], [])
            return
        stores = [started.enter_context(RedisServer(folder / "redis"))] if redis else []
        flags += ("--redis", stores[0].url) if redis else ()
        servers = [started.enter_context(Server(folder / f"node-{n}", *flags)) for n in range(nodes)]
        say(f"  Counterturn is pid {' and '.join(str(server.pid) for server in servers)}")
        try:
            yield Rig(system, servers, stores)
        finally:
            if errors := [error for server in servers for error in server.errors]:
                raise RuntimeError(f"The server logged {len(errors)} errors. The first: {errors[0]}")
