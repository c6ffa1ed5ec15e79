"""Simulates many fights on all cores, without holding up the event loop."""

import asyncio
import os
import secrets
import signal
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache, partial
from multiprocessing import get_context
from multiprocessing.connection import Connection, wait
from threading import Thread

import msgspec

from counterturn_domain.engine.model.content import Setup
from counterturn_projections.wire.simulation import Forecast
from counterturn_server.ops.workers import HOST, QUERIES, shielded
from counterturn_server.simulation.estimates import summarize
from counterturn_server.simulation.fight import FightOutcome, simulate_fight
from counterturn_server.systems import SYSTEMS

MOST_FIGHTS = 100_000
MOST_CUT_SHORT = 4
"""A forecast ends early once this many fights have been cut short."""
_BATCH = 4
"""Fights for one task of a process. Progress is told between tasks."""
_NICENESS = 10


class NoFight(ValueError):
    """There is nothing to simulate, in words for the GM."""


async def forecast(
    setup: Setup,
    fights: int,
    seed: int | None = None,
    *,
    progress: Callable[[int], object] = lambda fought: None,
    cores: int | None = None,
) -> Forecast:
    """Simulates an encounter `fights` times. To stop it, cancel the task.

    `progress` is called on the loop with the number fought so far.

    A fight's dice follow from the seed and its number, so the cores make no difference to the result.
    """
    if len({sheet.side for sheet in setup.combatants}) < 2:
        raise NoFight("A fight takes combatants of at least two sides.")
    if not 1 <= fights <= MOST_FIGHTS:
        raise NoFight(f"The number of fights must be from 1 to {MOST_FIGHTS:,}.")
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    loop, packed = asyncio.get_running_loop(), msgspec.json.encode(setup)
    batches = (range(first, min(first + _BATCH, fights)) for first in range(0, fights, _BATCH))
    cores = min(cores or _cores(), fights)
    outcomes: dict[int, FightOutcome] = {}
    cut_short: list[int] = []

    async def run_batches() -> None:
        while len(cut_short) < MOST_CUT_SHORT and (batch := next(batches, None)):
            fighting = loop.run_in_executor(pool, _simulate_batch, setup.rules, packed, seed, batch)
            # Shielded, since Python 3.11's pool fails on a cancelled task when its processes exit.
            fought = dict(zip(batch, await shielded(fighting), strict=True))
            outcomes.update(fought)
            cut_short.extend(number for number, outcome in fought.items() if outcome.cut_short)
            progress(len(outcomes))

    # Spawned, since a fork would copy a server's sockets and locks.
    context = get_context("spawn")
    watched, held = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(cores, context, initializer=_start_worker, initargs=(watched,))
    try:
        async with asyncio.TaskGroup() as workers:
            for _ in range(cores):
                workers.create_task(run_batches())
    finally:
        held.close()
        watched.close()
        pool.shutdown(wait=False)
    counted = sorted(cut_short)[MOST_CUT_SHORT - 1] + 1 if len(cut_short) >= MOST_CUT_SHORT else fights
    return await QUERIES.run(HOST, partial(summarize, setup, seed, [outcomes[number] for number in range(counted)]))


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 61)


def _start_worker(watched: Connection) -> None:
    """Sets a worker up to give way to the server, and to ignore Ctrl-C, which the parent handles.

    It exits, even in the middle of a fight, once the parent closes the `watched` pipe or is killed.
    """

    def exit_with_forecast() -> None:
        wait([watched])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    Thread(target=exit_with_forecast, daemon=True).start()


def _simulate_batch(rules: str, packed: bytes, seed: int, numbers: range) -> list[FightOutcome]:
    return [simulate_fight(SYSTEMS[rules], _decoded_setup(rules, packed), seed, number) for number in numbers]


@lru_cache(maxsize=1)
def _decoded_setup(rules: str, packed: bytes) -> Setup:
    """The setup, decoded once in each worker process, so that its fights share the map's caches.

    Only workers call this, and they end with their forecast.
    """
    return SYSTEMS[rules].codec.decoder(Setup).decode(packed)
