"""The background task that keeps a live table up with other nodes, and recovers from outages and restores."""

import asyncio

import structlog

from counterturn_domain.engine.model.steps import Rejected
from counterturn_server.broadcast.outbox import CloseCode
from counterturn_server.live.clients import TableClients
from counterturn_server.live.command_queue import CommandQueue
from counterturn_server.live.dice_key_cache import RESTORED_REASON, DiceKeyCache
from counterturn_server.live.synced_log import SyncedLog
from counterturn_server.stores.contract import StoreUnavailable

logger = structlog.get_logger()

RETRY_SECONDS = 0.5


class LogFollower:
    """This catches up whenever that is requested, and keeps trying while the store is unavailable."""

    def __init__(self, synced: SyncedLog, commands: CommandQueue, clients: TableClients, keys: DiceKeyCache) -> None:
        self._synced = synced
        self._commands = commands
        self._clients = clients
        self._keys = keys
        self._restored = False

    def note_restore(self) -> None:
        """Notes that a backup has been written over this table in the store."""
        self._restored = True
        self._synced.request_catch_up()

    async def run(self) -> None:
        """Runs until it is cancelled."""
        synced = self._synced
        while await synced.catch_up_requested.wait():
            try:
                async with synced.lock:
                    await synced.catch_up_if_requested()
                    await self._recover()
            except StoreUnavailable:
                self._clients.set_outage(synced.log.table, True)
                await asyncio.sleep(RETRY_SECONDS)
                synced.request_catch_up()
            except Rejected:
                pass  # The table has been deleted, and everybody told.
            except Exception:
                logger.exception("cannot follow the log", table=synced.repository.table)
                self._clients.disconnect_all(CloseCode.INTERNAL)

    async def _recover(self) -> None:
        """Replaces dice keys that may have been revealed, and ends an outage once the store can be written to."""
        if self._restored:
            await self._synced.repository.load_sizes()
            self._keys.rekey_reason, self._restored = RESTORED_REASON, False
        if self._keys.rekey_reason:
            await self._commands.dice_keys()
        if self._clients.outage:
            await self._synced.repository.probe()
            self._clients.set_outage(self._synced.log.table, False)
