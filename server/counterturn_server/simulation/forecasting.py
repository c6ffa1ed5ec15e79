"""Simulates many fights on all cores, without holding up the event loop."""

import asyncio
import os
import secrets
import signal
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import lru_cache
from multiprocessing import get_context, parent_process
from threading import Thread

import msgspec

from counterturn_domain.engine.model.content import Setup
from counterturn_projections.wire.simulation import Forecast
from counterturn_server.simulation.estimates import summarize
from counterturn_server.simulation.fight import FightOutcome, simulate_fight
from counterturn_server.systems import SYSTEMS

MOST_FIGHTS = 100_000
_BATCH = 4
"""Fights for one task of a process. Progress is told, and a cancellation noticed, between tasks."""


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
    outcomes: list[FightOutcome] = []

    async def run_batches() -> None:
        for batch in batches:
            outcomes.extend(await loop.run_in_executor(pool, _simulate_batch, setup.rules, packed, seed, batch))
            progress(len(outcomes))

    # Spawned, since a fork would copy a server's sockets and locks.
    pool = ProcessPoolExecutor(cores, get_context("spawn"), initializer=_start_worker)
    try:
        async with asyncio.TaskGroup() as workers:
            for _ in range(cores):
                workers.create_task(run_batches())
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    return await asyncio.to_thread(summarize, setup, seed, outcomes)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else min(os.cpu_count() or 1, 61)


def _start_worker() -> None:
    """Sets a worker up to ignore Ctrl-C, which the parent handles, and to exit if the parent is killed."""

    def exit_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=exit_with_parent, daemon=True).start()


def _simulate_batch(rules: str, packed: bytes, seed: int, numbers: range) -> list[FightOutcome]:
    return [simulate_fight(SYSTEMS[rules], _decoded_setup(rules, packed), seed, number) for number in numbers]


@lru_cache(maxsize=1)
def _decoded_setup(rules: str, packed: bytes) -> Setup:
    """The setup, decoded once in each worker process, so that its fights share the map's caches.

    Only workers call this, and they end with their forecast.
    """
    return SYSTEMS[rules].codec.decoder(Setup).decode(packed)
