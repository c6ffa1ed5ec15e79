"""How much of its past a live table holds: all of it while somebody looks back, and little otherwise."""

from __future__ import annotations

import asyncio
import math
import time
from contextlib import suppress
from typing import TYPE_CHECKING

from counterturn_server.chronicle import Chronicle
from counterturn_server.tables.archive import Diverged

if TYPE_CHECKING:
    from counterturn_server.tables.live import LiveTable

HELD_ENTRIES = 2_000
"""A table that holds more than this in memory lets go of its past, once nobody has looked back for a while."""
LOOKING_BACK_SECONDS = 600.0


class Hindsight:
    def __init__(self) -> None:
        self.earlier: Chronicle | None = None
        """The earlier encounter that was last asked for."""
        self.reading = asyncio.Lock()
        self._used = -math.inf

    @property
    def wanted(self) -> bool:
        return self.reading.locked() or time.monotonic() - self._used < LOOKING_BACK_SECONDS

    def note_use(self) -> None:
        self._used = time.monotonic()


async def chronicle_at(table: LiveTable, n: int | None) -> Chronicle:
    """The whole encounter that holds an entry, or with none, the current one."""
    hindsight = table.hindsight
    if n is None or n > table.chronicle.head.n:
        await table.current()
    hindsight.note_use()
    if n is None or n >= table.chronicle.header.first:
        await _read_whole(table)
        if n is None or n >= table.chronicle.header.first:
            return table.chronicle
    earlier = hindsight.earlier
    if earlier is None or not earlier.header.first <= n <= earlier.head.n:
        earlier = hindsight.earlier = await table.archive.load(n)
    return earlier


async def let_go_of_the_past(table: LiveTable) -> None:
    """So that hours of play hold no more memory than the first."""
    if not table.hindsight.wanted:
        table.hindsight.earlier = None
        if len(table.chronicle.happenings) > HELD_ENTRIES:
            await table.shorten()


async def _read_whole(table: LiveTable) -> None:
    """Play goes on meanwhile, and waits only while what it added is read."""
    async with table.hindsight.reading:
        while not table.chronicle.whole:
            begun = None
            with suppress(Diverged):
                begun = await table.archive.recall(table.chronicle)
            await table.make_whole(begun)
