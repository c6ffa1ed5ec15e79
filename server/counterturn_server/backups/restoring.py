"""Puts a table of a backup into a store, while nodes may be using that store."""

from collections.abc import Awaitable, Callable
from enum import Enum

from msgspec.structs import replace

from counterturn_server.backups.file import without_keys
from counterturn_server.live.registry import RESTORED
from counterturn_server.stores.contract import Contents, NodeMessage, Store, StoreUnavailable

ATTEMPTS = 5


class RestoreOutcome(Enum):
    """What became of a table, in the words that the host is told."""

    ADDED = "restored"
    UPDATED = "brought up to date"
    SAME = "already here"
    REPLACED = "replaced"
    LEFT = "left as it is"


async def restore(
    store: Store, table: str, saved: Contents, keep: Callable[[], Awaitable[None]] | None
) -> RestoreOutcome:
    """Restores it whole or not at all.

    If the store has entries that the backup lacks, the table is left alone, unless there is a way to `keep` it first.
    """
    backed_up = _entries(saved)
    for _ in range(ATTEMPTS):
        present = await store.contents(table)
        stored = _entries(present)
        if stored == backed_up:
            return await _add_records(store, table, saved, present)
        if stored < backed_up:
            outcome = RestoreOutcome.UPDATED if stored else RestoreOutcome.ADDED
            contents = replace(saved, records=present.records | saved.records)
        elif keep:
            outcome, contents = RestoreOutcome.REPLACED, saved
            await keep()
        else:
            return RestoreOutcome.LEFT
        if await store.replace(table, without_keys(contents), present.head):
            await store.publish(NodeMessage(table, RESTORED))
            return outcome
    raise StoreUnavailable(f"The table {table} is being played on. Pause it, and restore again.")


async def _add_records(store: Store, table: str, saved: Contents, present: Contents) -> RestoreOutcome:
    """Adds the records that a table lacks. One that was imported has the same log, but no links."""
    missing = saved.records.keys() - present.records.keys()
    for key in missing:
        await store.put(table, key, saved.records[key])
    return RestoreOutcome.UPDATED if missing else RestoreOutcome.SAME


def _entries(contents: Contents) -> set[str]:
    return {row.hash for row in contents.rows}
