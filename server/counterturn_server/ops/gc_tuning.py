"""When Python's cycle collector runs, since it stops every table meanwhile.

What play allocates is either freed by its reference count or kept. Cycles come mostly from closed sockets.
So young objects are looked at once, in short pauses, and the whole heap by the clock, not as it grows.
"""

import asyncio
import gc
from threading import Event

FULL_GC_SECONDS = 60
YOUNG_OBJECTS = 1_000
WORTH_A_FULL_GC = 50
"""Young collections. A node with fewer since its last full collection is nearly idle."""
OVERDUE = 2_000
"""After this many young collections, Python does not wait for the clock."""

_garbage_expected = Event()


def expect_garbage() -> None:
    """Has the next full collection done even on an idle node, since something large was let go."""
    _garbage_expected.set()


def tune_gc() -> None:
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, OVERDUE, 0)
    asyncio.get_running_loop().call_later(FULL_GC_SECONDS, _collect, _collections())


def _collect(collected_at: int) -> None:
    if _garbage_expected.is_set() or _collections() - collected_at >= WORTH_A_FULL_GC:
        _garbage_expected.clear()
        gc.collect()
        collected_at = _collections()
    asyncio.get_running_loop().call_later(FULL_GC_SECONDS, _collect, collected_at)


def _collections() -> int:
    return sum(generation["collections"] for generation in gc.get_stats())
