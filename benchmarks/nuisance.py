"""What a reader that stalls, and a seat that floods, cost the others: `python -m benchmarks.nuisance`."""

import asyncio
import json
import logging
import multiprocessing
import socket
import statistics
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from counterturn_server.log.decisions import new_id
from tests.support.processes import Server
from tests.support.served_table import ServedTable, chat, take

SECONDS = 60
PAUSE = 0.025
STALLED_READERS = 20
COUNTED = ("command_seconds_count", "refusals_total", "resynced_clients_total", "dropped_clients_total")
LINE = chat("🎲" * 1000)


def flood(url, hello):
    """Sends chat as fast as the server reads it, and waits for no reply. It comes back if it is cut off."""
    act = {"type": "act", "by": "", "step": chat("spam"), "commitment": "c", "nonce": "n"}
    logging.getLogger("websockets").setLevel(logging.CRITICAL)
    while True:
        with suppress(ConnectionClosed), connect(url, proxy=None, max_queue=None) as flooder:
            flooder.send(json.dumps(hello))
            for _ in range(100_000):
                flooder.send(json.dumps(act | {"id": new_id()}))
            return time.sleep(2 * SECONDS)


async def stall(served_table):
    secret = (await served_table.gm.invite(role="spectator")).secret
    for _ in range(STALLED_READERS):
        narrow = socket.socket()
        narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        narrow.connect(("127.0.0.1", served_table.server.port))
        raw = await served_table.socket(sock=narrow, close_timeout=0, compression=None)
        await raw.send({"type": "hello", "table": served_table.id, "secret": secret})
        await raw.next()
        raw.socket.transport.pause_reading()
        served_table.callback(raw.socket.transport.abort)


async def start_flood(served_table):
    secret = (await served_table.gm.invite(role="spectator")).secret
    hello = {"type": "hello", "table": served_table.id, "secret": secret}
    flooder = multiprocessing.get_context("spawn").Process(
        target=flood, args=(f"ws://127.0.0.1:{served_table.server.port}/ws", hello)
    )
    flooder.start()
    served_table.callback(flooder.kill)


async def latencies(gm):
    taken, ends = [], time.monotonic() + SECONDS
    while time.monotonic() < ends:
        began = time.perf_counter()
        await take(gm, "", LINE)
        taken.append(1000 * (time.perf_counter() - began))
        await asyncio.sleep(PAUSE)
    cuts = statistics.quantiles(taken, n=100)
    return f"{cuts[49]:.1f} / {cuts[98]:.1f}"


async def measure(title, nuisance):
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder)) as server:
        async with ServedTable() as same, ServedTable() as other:
            tables = [await served_table.begin(server) for served_table in (same, other)]
            before = server.metrics()["process_resident_memory_bytes"]
            if nuisance:
                await nuisance(same)
            here, there = await asyncio.gather(*(latencies(served_table.gm) for served_table in tables))
            after = server.metrics()
            grown = (after["process_resident_memory_bytes"] - before) / 2**20
            counts = (f"{after[name]:.0f}" for name in COUNTED)
            print(title, here, there, f"{grown:.0f}", *counts, sep=" | ")


if __name__ == "__main__":
    print("Nuisance | Same table, ms | Another table | Growth, MiB | Commands | Refused | Resynced | Dropped")
    for case in (("None", None), (f"{STALLED_READERS} stalled readers", stall), ("A flooding seat", start_flood)):
        asyncio.run(measure(*case))
