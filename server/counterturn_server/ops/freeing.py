"""Frees large structures a part at a time, on a thread of its own.

Dropping the last reference to one is a single step for Python, in which no other thread runs. For the states of a log
of 5,000 entries, that is a tenth of a second.
"""

import time
from collections.abc import Iterable
from queue import SimpleQueue
from threading import Thread
from typing import TypeVar

Part = TypeVar("Part")

FEW = 500
GRACE_SECONDS = 1
"""How long freeing waits, so that whatever held the parts together has gone."""

_waiting = SimpleQueue[tuple[float, list[object]]]()


def free_gradually(parts: Iterable[object]) -> None:
    """Holds on to parts whose owner is about to go, and then lets go of each in turn, the last first.

    So a part may refer to those before it. Any thread may call this, even from a finalizer.
    """
    if len(held := list(parts)) > FEW:
        _waiting.put((time.monotonic() + GRACE_SECONDS, held))


class GraduallyFreed(list[Part]):
    """This is a list whose items are freed gradually, however it comes to go."""

    def __del__(self) -> None:
        free_gradually(self)


def _free() -> None:
    while True:
        due, held = _waiting.get()
        time.sleep(max(0, due - time.monotonic()))
        while held:
            held.pop()


Thread(target=_free, name="freeing", daemon=True).start()
