"""All the live tables of one node."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import aclosing, asynccontextmanager, suppress
from itertools import chain
from weakref import WeakValueDictionary

import msgspec
import structlog

from counterturn_domain.engine.commands.next_encounter import next_encounter_step
from counterturn_domain.engine.commands.server_commands import Open, SignIn
from counterturn_domain.engine.dice_keys import Keys
from counterturn_projections.wire.lobby import Hosted
from counterturn_server.importers.encounter_file import EncounterFile
from counterturn_server.importers.setups import starter_content
from counterturn_server.live.bot_runner import run_bot
from counterturn_server.live.cache_trimmer import CacheTrimmer
from counterturn_server.live.history_loading import unload_old_history
from counterturn_server.live.host_key_watch import HostKeyWatch
from counterturn_server.live.table import LiveTable
from counterturn_server.log.decisions import GM, Decision, new_device, new_id, on_opening
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops import limits, metrics
from counterturn_server.repository.capacity import require_room_for
from counterturn_server.repository.links import Credential
from counterturn_server.repository.pictures import PictureStore
from counterturn_server.repository.tables import TableRepository, listings
from counterturn_server.stores.contract import Appended, NodeMessage, Store, StoreUnavailable

logger = structlog.get_logger()

DELETED, RESTORED = b"deleted", b"restored"


class TableRegistry:
    """The registry loads a table when it is first asked for, runs its background tasks, and evicts it once idle."""

    def __init__(self, store: Store, host_key: str = "") -> None:
        self.store = store
        self._host_key = HostKeyWatch(store, host_key)
        self._tables: dict[str, LiveTable] = {}
        self._loading: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._last_used: dict[str, float] = {}
        self._table_tasks: dict[str, list[asyncio.Task[None]]] = {}

    @asynccontextmanager
    async def following(self) -> AsyncIterator[None]:
        """Keeps this node's tables up with the store."""
        trimmer = CacheTrimmer(self._tables)
        jobs = self._route_notices(), self._evict_idle(), self._host_key.stamp_unstamped(), trimmer.run()
        own = list(map(asyncio.create_task, jobs))
        try:
            yield
        finally:
            tasks = [*own, *chain(*self._table_tasks.values())]
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def repository(self, id: str) -> TableRepository:
        return TableRepository(self.store, id)

    def picture_store(self, id: str) -> PictureStore:
        return PictureStore(self.store, id)

    async def table(self, id: str) -> LiveTable:
        async with self._loading.setdefault(id, asyncio.Lock()):
            if id not in self._tables:
                repository = self.repository(id)
                log = await repository.load()
                await repository.load_sizes()
                table = LiveTable(repository, log)
                await self._host_key.check(table)
                self._tables[id] = table
                self._table_tasks[id] = list(
                    map(
                        asyncio.create_task,
                        (table.follower.run(), table.clients.presence.send_heartbeats(), run_bot(table)),
                    )
                )
                metrics.tables.inc()
                table.synced.request_catch_up()  # Notices that came while it was loading were dropped.
            self._last_used[id] = time.monotonic()
            return self._tables[id]

    def wake(self, id: str) -> None:
        """Makes a table catch up, if it is loaded, after entries were stored other than through it."""
        if id in self._tables:
            self._tables[id].synced.request_catch_up()

    async def open_table(self, encounter: EncounterFile) -> Hosted:
        repository = self.repository(new_id())
        opening = await repository.work.run_heavy(
            on_opening, repository.table, encounter.system, Open(encounter.setup), None
        )
        await repository.picture_store.keep(_pictures(encounter))
        await self._host_key.stamp(repository.table)
        if not await repository.append(opening, after=None):
            raise StoreUnavailable("The store turned a new table down.")
        logger.info("table opened", table=repository.table, rules=encounter.system.name)
        return Hosted(repository.table, encounter.setup.title, await repository.links.new_secret(Credential(GM)))

    async def sign_in_gm(self, id: str, name: str = "") -> str:
        """Gives the GM's seat one more device, and returns its secret."""
        table, device = await self.table(id), new_device(new_id(), name.strip() or "Link")
        await table.submit_seating(device.id, SignIn(GM, device, add=True))
        return await table.repository.links.new_secret(Credential(GM, device.id))

    async def next_encounter(self, id: str, encounter: EncounterFile) -> None:
        def opening(log: LoadedLog, _: Keys) -> Decision:
            step = next_encounter_step(encounter.system, log.table, encounter.setup, starter_content(encounter.system))
            return on_opening(id, encounter.system, step, log.head)

        table = await self.table(id)
        async with self._loading.setdefault(id, asyncio.Lock()):
            await require_room_for(table.repository, _pictures(encounter))
            await table.repository.keep_pictures(_pictures(encounter))
        result = await table.submit(GM, new_id(), opening, heavy=True)
        logger.info("encounter opened", table=id, rules=encounter.system.name, entry=result.entry)

    async def delete(self, id: str) -> None:
        async with self._loading.setdefault(id, asyncio.Lock()):
            await self.store.drop(id)
            self._evict(id)
        logger.info("table deleted", table=id)
        await self.store.publish(NodeMessage(id, DELETED))

    async def discard_dice_keys(self) -> None:
        """Discards every table's keys, since a backup's may have been revealed.

        Each table is rekeyed when it is next opened.
        """
        for listed in await listings(self.store):
            await self.repository(listed.id).discard_keys()

    def _evict(self, id: str) -> None:
        if table := self._tables.pop(id, None):
            table.clients.close()
            del self._last_used[id]
            metrics.tables.dec()
            table.synced.free_history()
            for task in self._table_tasks.pop(id):
                task.cancel()

    async def _evict_idle(self) -> None:
        while True:
            await asyncio.sleep(limits.IDLE_SECONDS / 8)
            now = time.monotonic()
            for id, table in list(self._tables.items()):
                if table.in_use:
                    self._last_used[id] = now
                elif now - self._last_used[id] > limits.IDLE_SECONDS:
                    self._evict(id)
            for table in list(self._tables.values()):
                with suppress(StoreUnavailable):
                    await unload_old_history(table)

    async def _route_notices(self) -> None:
        """Passes what the store announces to the tables that it concerns."""
        async with aclosing(self.store.subscribe()) as notices:
            async for notice in notices:
                if notice is None:
                    for table in self._tables.values():
                        table.synced.request_catch_up()
                elif notice.table in self._tables:
                    self._receive(self._tables[notice.table], notice)

    def _receive(self, table: LiveTable, notice: Appended | NodeMessage) -> None:
        if isinstance(notice, Appended):
            table.synced.request_catch_up(notice.n)
        elif notice.payload == DELETED:
            self._evict(notice.table)
        elif notice.payload == RESTORED:
            table.follower.note_restore()
        else:
            with suppress(msgspec.DecodeError):  # It may be from a newer node.
                table.clients.presence.receive(notice.payload)


def _pictures(encounter: EncounterFile) -> dict[str, bytes]:
    return {digest: picture.webp for digest, picture in encounter.pictures.items()}
