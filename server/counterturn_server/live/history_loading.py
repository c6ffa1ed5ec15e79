"""Loads a live table's whole history when somebody asks for it, and unloads it once nobody does."""

from contextlib import suppress

from counterturn_server.live.table import LiveTable
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.repository.tables import Diverged

HELD_ENTRIES = 2_000
"""A table that holds more than this in memory unloads its history, once nobody has asked for it for a while."""


async def log_at(table: LiveTable, n: int | None) -> LoadedLog:
    """The whole encounter that holds an entry, or with none, the current one."""
    history_cache = table.synced.history_cache
    if n is None or n > table.log.head.n:
        await table.current()
    history_cache.note_use()
    if n is None or n >= table.log.header.first:
        await _read_whole(table)
        if n is None or n >= table.log.header.first:
            return table.log
    earlier = history_cache.earlier
    if earlier is None or not earlier.header.first <= n <= earlier.head.n:
        history_cache.keep_earlier(earlier := await table.repository.load(n))
    return earlier


async def unload_old_history(table: LiveTable) -> None:
    """Frees history that nobody has asked for lately, so that hours of play take no more memory than the first."""
    if not table.synced.history_cache.wanted:
        table.synced.history_cache.keep_earlier(None)
        if len(table.log.entries) > HELD_ENTRIES:
            async with table.synced.lock:
                await table.synced.unload_history()


async def _read_whole(table: LiveTable) -> None:
    """Loads the whole log. It takes the table's lock only to read what was added meanwhile, so play goes on."""
    async with table.synced.history_cache.reading:
        while not table.log.whole:
            partly_read = None
            with suppress(Diverged):
                partly_read = await table.repository.load_whole(table.log)
            async with table.synced.lock:
                await table.synced.catch_up()
                await table.synced.load_whole(partly_read)
