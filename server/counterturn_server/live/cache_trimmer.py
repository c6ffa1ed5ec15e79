"""Keeps what a node has worked out about its maps and tables within a number of bytes."""

import asyncio
import math
import sys
import time
from collections.abc import Iterator, Sized
from dataclasses import dataclass
from heapq import nlargest
from weakref import ref

from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.system import System
from counterturn_domain.grid.answers import Answers, all_answers
from counterturn_server.ops import limits
from counterturn_server.ops.weighing import weight

LOOK_SECONDS = 1
WEIGH_SECONDS = 60
STEADY_SECONDS = 300
"""A cache that does not grow is weighed only this often."""
GROWN_BLOCKS = 250_000
"""Once Python holds this many more objects, which is about 16 MB, the `MOST_GROWN` caches are weighed sooner."""
MOST_GROWN = 4
"""Weighing one takes some milliseconds, so weighing all at each such time would cost a busy node more than its play."""
BYTES_AN_ANSWER = 500
"""What an answer is taken to hold until it has been weighed."""
REST = 2
"""After each slice of its work, the trimmer leaves the node alone for this many times as long."""
LEAST_SLICE_SECONDS, MOST_SLICE_SECONDS = 0.001, 0.02

_BORROWED = (System, Content, Sheet, Answers)
"""Answers refer to these, and dropping the answers would not free them, or they are weighed apart."""


@dataclass
class _Record:
    used_at: float
    rest: float
    """The least time from one weighing to the next."""
    answers: int = 0
    weighed_answers: int = 0
    weighed_size: int = 0
    weighed_at: float = -math.inf

    @property
    def added(self) -> int:
        return max(0, self.answers - self.weighed_answers)

    @property
    def size(self) -> int:
        return self.weighed_size + self.added * BYTES_AN_ANSWER


class CacheTrimmer:
    """This empties the caches that have gone unused the longest, until the rest are within `limits`.

    Nothing is counted as answers are stored, so play pays nothing for it.
    """

    def __init__(self, tables: Sized = ()) -> None:
        self._tables = tables
        self._records: dict[ref[Answers], _Record] = {}
        self._weighed_at, self._blocks = time.monotonic(), sys.getallocatedblocks()

    async def run(self) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            await _in_slices(self.trim(time.monotonic()))

    def trim(self, now: float) -> Iterator[None]:
        """Makes one pass, and yields after each short piece of it."""
        self._note_uses(now)
        for cache in self._due(now):
            record = self._records[cache]
            record.weighed_size, record.weighed_answers, record.weighed_at = _weigh(cache), record.answers, now
            yield
        for cache in list(self._surplus(now)):
            del self._records[cache]
            dropped = _take_all(cache)
            while dropped:
                dropped.pop()
                yield

    def _note_uses(self, now: float) -> None:
        caches = all_answers()
        for freed in self._records.keys() - caches:
            del self._records[freed]
        for cache in caches:
            if (answers := cache()) and answers.used:
                answers.used, rest = False, 0 if answers.grows else STEADY_SECONDS
                record = self._records.setdefault(cache, _Record(now, rest))
                record.used_at, record.answers = now, sum(map(len, list(answers.by_question.values())))

    def _due(self, now: float) -> set[ref[Answers]]:
        """The caches to weigh now, of those that have been used since they last were."""
        stale = {
            cache: record
            for cache, record in self._records.items()
            if record.used_at > record.weighed_at and now >= record.weighed_at + record.rest
        }
        self._blocks = min(self._blocks, blocks := sys.getallocatedblocks())
        if now - self._weighed_at > WEIGH_SECONDS:
            self._weighed_at, self._blocks = now, blocks
            return set(stale)
        idle_since = now - self._share() * limits.BUSY_CACHE_SECONDS
        due = {cache for cache, record in stale.items() if not record.weighed_size and record.used_at < idle_since}
        if blocks - self._blocks > GROWN_BLOCKS:
            self._blocks = blocks
            due.update(nlargest(MOST_GROWN, stale, key=lambda cache: stale[cache].added))
        return due

    def _share(self) -> float:
        return max(limits.LEAST_CACHE_SHARE, 1 - len(self._tables) / limits.MANY_TABLES)

    def _surplus(self, now: float) -> Iterator[ref[Answers]]:
        """Of the busy ones, the largest go first, so that one heavy table does not cost the others theirs."""
        share = self._share()
        room = {False: limits.BUSY_CACHE_BYTES, True: share * limits.IDLE_CACHE_BYTES}

        def rank(cache: ref[Answers]) -> tuple[float, int]:
            unused_for = now - self._records[cache].used_at
            return unused_for if unused_for > share * limits.BUSY_CACHE_SECONDS else 0, self._records[cache].size

        for cache in sorted(self._records, key=rank):
            idle_for, size = rank(cache)
            if size > room[idle_for > 0] or idle_for > limits.IDLE_CACHE_SECONDS:
                yield cache
            else:
                room[idle_for > 0] -= size


async def _in_slices(pieces: Iterator[None]) -> None:
    """A busy loop ends each rest late. The next slice is as much longer, or caches would fill faster than they go."""
    began, slice_seconds = time.thread_time(), LEAST_SLICE_SECONDS
    for _ in pieces:
        if (spent := time.thread_time() - began) >= slice_seconds:
            due = time.monotonic() + REST * spent
            await asyncio.sleep(REST * spent)
            slice_seconds = min(max(LEAST_SLICE_SECONDS, time.monotonic() - due), MOST_SLICE_SECONDS)
            began = time.thread_time()


def _weigh(cache: ref[Answers]) -> int:
    answers = cache()
    return weight(answers.by_question, _BORROWED) if answers else 0


def _take_all(cache: ref[Answers]) -> list[object]:
    """Empties a cache, and gives the answers to each question, so that they can be freed a few at a time."""
    answers = cache()
    return [answers.by_question.pop(question) for question in list(answers.by_question)] if answers else []
