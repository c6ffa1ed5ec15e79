"""This node's copy of a table's log, kept in step with the store."""

import asyncio
import math

import structlog

from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.wire.messages import Head
from counterturn_server.live.clients import DELETED, TableClients
from counterturn_server.live.dice_key_cache import DiceKeyCache
from counterturn_server.live.history_cache import HistoryCache
from counterturn_server.log.decisions import Decision
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops import metrics
from counterturn_server.ops.freeing import free_gradually
from counterturn_server.repository.tables import Diverged, TableRepository
from counterturn_server.stores.contract import StoreUnavailable

logger = structlog.get_logger()


class SyncedLog:
    """This appends entries and reads those of other nodes. Clients are shown an entry only once it is stored.

    Callers hold `lock` around every coroutine here.
    """

    def __init__(self, repository: TableRepository, log: LoadedLog, clients: TableClients, keys: DiceKeyCache) -> None:
        self.repository = repository
        self.log = log
        self.lock = asyncio.Lock()
        """It is fair, so commands are taken in the order that they came."""
        self.history_cache = HistoryCache()
        self.catch_up_requested = asyncio.Event()
        self._requested_entry: float = 0
        self._clients = clients
        self._keys = keys

    async def append(self, decision: Decision) -> bool:
        """Stores an entry and shows it. Returns False if another node appended first, or the command is a repeat."""
        try:
            stored = await self.repository.append(decision, after=self.log.head)
        except StoreUnavailable:
            self.note_failed_write()
            raise
        if stored:
            self._keys.put(decision.keys, decision.log.table.commitments)
            self._clients.show_outage(False)
            await self._advance(decision.log)
        else:
            metrics.conflicts.inc()
        return stored

    def note_failed_write(self) -> None:
        """Begins an outage, and asks for a catch-up, since the entry may have been stored after all."""
        self.request_catch_up()
        self._clients.set_outage(self.log.table, True)

    def request_catch_up(self, n: float = math.inf) -> None:
        """Tells the `LogFollower` that the store has reached entry `n`, or by default, an unknown entry."""
        if n > self.log.head.n:
            self._requested_entry = max(self._requested_entry, n)
            self.catch_up_requested.set()

    async def catch_up_if_requested(self) -> None:
        self.catch_up_requested.clear()
        requested, self._requested_entry = self._requested_entry, 0
        if requested > self.log.head.n:
            await self.catch_up()

    async def catch_up(self) -> bool:
        """Reads and shows the entries that this node lacks. Returns whether the log changed."""
        before = self.log
        try:
            async for log in self.repository.since(before):
                await self._advance(log)
        except Diverged:
            await self._reload()
        return self.log is not before

    async def contains(self, head: Head) -> bool:
        latest = self.log.head
        return head == latest or (0 < head.n < latest.n and await self.repository.holds(head))

    async def load_whole(self, partly_read: LoadedLog | None = None) -> None:
        """Loads the entries before the checkpoint too, unless the store turns out to have lost entries."""
        self.history_cache.note_use()
        try:
            self.log = await self.repository.load_whole(self.log, partly_read)
        except Diverged:
            await self._reload()

    async def unload_history(self) -> None:
        """Drops the entries before the checkpoint, unless somebody has asked for history meanwhile."""
        resumed = await self.repository.load_from_checkpoint()
        if resumed and resumed.head == self.log.head and not self.history_cache.wanted:
            free_gradually(self.log.entries)
            self.log = resumed

    def free_history(self) -> None:
        """Sees to it that letting go of the log does not hold up other tables."""
        free_gradually(self.log.entries)
        self.history_cache.keep_earlier(None)

    async def _advance(self, log: LoadedLog) -> None:
        updates = await self.repository.work.run(log.table.encounter, self._clients.preparing_entry(log))
        if log.head.n == log.header.first:
            free_gradually(self.log.entries)
        seats_changed, self.log = log.table.seats is not self.log.table.seats, log
        self._clients.show_entry(log, updates, seats_changed)

    async def _reload(self) -> None:
        """Starts again from what the store holds, after it has lost entries or the table has been deleted."""
        if await self.repository.listing() is None:
            self._clients.close()
            raise Rejected("forbidden", DELETED.text)
        had = self.log.head.n
        logger.warning("the store has lost entries", table=self.repository.table, had=had)
        self._clients.restart()
        reloaded = await self.repository.load()
        self.free_history()
        self.log = reloaded
        await self.repository.load_sizes()
        self._keys.rekey_reason = f"The store has lost part of this table's log, which had reached entry {had}."
        self.request_catch_up()
