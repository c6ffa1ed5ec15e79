"""When Python's cycle collector runs, since it stops every table meanwhile.

What a node allocates is either freed by its reference count or kept: closed sockets, dropped caches and tables that
leave make no cycles. So new objects are looked at twice, in short pauses. The whole heap is looked at only to catch
what is left, and once it is large, hardly ever.
"""

import asyncio
import gc
import sys
from dataclasses import dataclass

YOUNG_OBJECTS = 1_000
YOUNG_COLLECTIONS = 20
"""After so many, the objects that outlived them are looked at once more."""
LOOK_SECONDS = 60
SMALL_HEAP = 1_000_000
"""Blocks of memory. A full collection of so many takes about 40 ms."""
LARGE_HEAP_SECONDS = 3_600
_NEVER = 2**30


@dataclass
class FullCollections:
    """This decides when the whole heap is collected."""

    blocks: int
    """The least that the heap has held since the last time."""
    seconds: float = 0

    def due(self, blocks: int) -> bool:
        """Takes the heap's size, every `LOOK_SECONDS`. A large one must have doubled, and not been collected lately."""
        self.blocks, self.seconds = min(self.blocks, blocks), self.seconds + LOOK_SECONDS
        return blocks <= SMALL_HEAP or (self.seconds >= LARGE_HEAP_SECONDS and blocks >= 2 * self.blocks)


def tune_gc() -> None:
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, YOUNG_COLLECTIONS, _NEVER)
    _look_later(FullCollections(sys.getallocatedblocks()))


def _look_later(collections: FullCollections) -> None:
    asyncio.get_running_loop().call_later(LOOK_SECONDS, _look, collections)


def _look(collections: FullCollections) -> None:
    if collections.due(sys.getallocatedblocks()):
        gc.collect()
        collections = FullCollections(sys.getallocatedblocks())
    _look_later(collections)
