"""When Python's cycle collector runs, since it stops every table meanwhile.

What play allocates is either freed by its reference count or kept. Cycles come mostly from closed sockets.
So young objects are looked at once, in short pauses, and the whole heap by the clock, not as it grows.
"""

import asyncio
import gc

SWEEP_SECONDS = 60
YOUNG_OBJECTS = 1_000
WORTH_A_SWEEP = 50
"""Young collections. A node with fewer since its last sweep is nearly idle."""
OVERDUE = 2_000
"""After this many young collections, Python does not wait for the clock."""


def start_sweeping() -> None:
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, OVERDUE, 0)
    asyncio.get_running_loop().call_later(SWEEP_SECONDS, _sweep, _collections())


def _sweep(swept_at: int) -> None:
    if _collections() - swept_at >= WORTH_A_SWEEP:
        gc.collect()
        swept_at = _collections()
    asyncio.get_running_loop().call_later(SWEEP_SECONDS, _sweep, swept_at)


def _collections() -> int:
    return sum(generation["collections"] for generation in gc.get_stats())
