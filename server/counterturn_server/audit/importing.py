"""Brings an exported table into this store, under its own id."""

from collections.abc import Sequence
from typing import NamedTuple

from counterturn_projections.wire.lobby import Listed
from counterturn_server.audit.verifying import Findings, verify
from counterturn_server.importers.pictures import clean_picture
from counterturn_server.live.registry import TableRegistry
from counterturn_server.log.export_file import FileEntry, attachments
from counterturn_server.log.format import BadLog
from counterturn_server.ops.freeing import GraduallyFreed
from counterturn_server.repository.tables import require_known_rules


class CheckedLog(NamedTuple):
    """This is a log's file once it has verified: its entries, and its pictures by digest."""

    entries: Sequence[FileEntry]
    pictures: dict[str, bytes]


def checked_log(content: bytes) -> CheckedLog:
    """Verifies a log. Its pictures are checked as an upload is, since they will be served."""
    entries = GraduallyFreed[FileEntry]()
    verify(content, Findings(entries))
    attached = attachments(content).items()
    return CheckedLog(entries, {digest: clean_picture(webp, "map", saved_as=digest).webp for digest, webp in attached})


async def import_table(registry: TableRegistry, checked: CheckedLog) -> Listed:
    """Imports a log, and stores nothing unless all of it fits. Entries already here are skipped.

    Seats come along, and their links do not. The dice are rekeyed when the table is next opened.
    """
    found = checked.entries
    repository = registry.repository(found[0].log.header.table)
    held = {row.n: row.hash async for row in repository.rows(1)}
    opening = found[0].log.header
    for stored in found:
        require_known_rules(stored.log)
        if held.get(stored.log.head.n, stored.log.head.hash) != stored.log.head.hash:
            raise BadLog(f"Line {stored.number}: This server has that table already, with another history from here.")
    follows = held.get(opening.first - 1, "") == opening.previous
    if held and opening.first not in held and not follows:
        raise BadLog("Line 1: This server has that table already, and this log does not join up with what it has.")
    await repository.picture_store.keep(checked.pictures)
    await repository.load_sizes()
    try:
        for stored in found:
            n = stored.log.head.n
            if n not in held:
                if not await repository.restore(stored, after=held.get(n - 1), listed=stored is found[-1]):
                    raise BadLog(f"Line {stored.number}: The table was played on here while it was being imported.")
                held[n] = stored.log.head.hash
    finally:
        registry.wake(repository.table)
    listed = await repository.listing()
    assert listed is not None
    return listed
