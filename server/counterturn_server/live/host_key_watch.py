"""Ends the GM's links to a table when the server's host key is no longer the one that they were made under."""

import hashlib
from contextlib import suppress

from counterturn_domain.engine.commands.server_commands import HostKeyChanged
from counterturn_server.live.table import LiveTable
from counterturn_server.log.decisions import new_id
from counterturn_server.repository.tables import listings
from counterturn_server.stores.contract import Store, StoreUnavailable

RECORD = "host_key"


class HostKeyWatch:
    """This keeps a fingerprint of the host key with each table, and compares it whenever the table is loaded."""

    def __init__(self, store: Store, host_key: str) -> None:
        self._store = store
        # A host may have chosen a weak key, so the store gets a hash that is slow to guess at.
        self._fingerprint = hashlib.pbkdf2_hmac("sha256", host_key.encode(), b"counterturn host key", 100_000).hex()

    async def stamp(self, table: str) -> None:
        await self._store.put(table, RECORD, self._fingerprint.encode())

    async def check(self, table: LiveTable) -> None:
        stamped = await self._store.get(table.repository.table, RECORD)
        if stamped == self._fingerprint.encode():
            return
        if stamped is not None:
            await table.submit_seating(new_id(), HostKeyChanged())
        await self.stamp(table.repository.table)

    async def stamp_unstamped(self) -> None:
        """Stamps tables that have no fingerprint, so that a change is noticed even if none is opened before it."""
        with suppress(StoreUnavailable):
            listed = await listings(self._store)
            if len(await self._store.every(RECORD)) < len(listed):
                for table in listed:
                    if await self._store.get(table.id, RECORD) is None:
                        await self.stamp(table.id)
