"""Loads a live table's whole history when somebody looks back, and unloads it again once nobody does."""

from contextlib import suppress

from counterturn_server.live.table import LiveTable
from counterturn_server.log.loaded import Chronicle
from counterturn_server.repository.tables import Diverged

HELD_ENTRIES = 2_000
"""A table that holds more than this in memory lets go of its past, once nobody has looked back for a while."""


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
