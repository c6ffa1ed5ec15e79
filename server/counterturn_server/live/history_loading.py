"""Loads a live table's whole history when somebody looks back, and unloads it again once nobody does."""

from contextlib import suppress

from counterturn_server.live.table import LiveTable
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.repository.tables import Diverged

HELD_ENTRIES = 2_000
"""A table that holds more than this in memory lets go of its past, once nobody has looked back for a while."""


async def log_at(table: LiveTable, n: int | None) -> LoadedLog:
    """The whole encounter that holds an entry, or with none, the current one."""
    history_cache = table.history_cache
    if n is None or n > table.log.head.n:
        await table.current()
    history_cache.note_use()
    if n is None or n >= table.log.header.first:
        await _read_whole(table)
        if n is None or n >= table.log.header.first:
            return table.log
    earlier = history_cache.earlier
    if earlier is None or not earlier.header.first <= n <= earlier.head.n:
        earlier = history_cache.earlier = await table.repository.load(n)
    return earlier


async def unload_old_history(table: LiveTable) -> None:
    """So that hours of play hold no more memory than the first."""
    if not table.history_cache.wanted:
        table.history_cache.earlier = None
        if len(table.log.entries) > HELD_ENTRIES:
            await table.unload_history()


async def _read_whole(table: LiveTable) -> None:
    """Play goes on meanwhile, and waits only while what it added is read."""
    async with table.history_cache.reading:
        while not table.log.whole:
            begun = None
            with suppress(Diverged):
                begun = await table.repository.load_whole(table.log)
            await table.load_history(begun)
