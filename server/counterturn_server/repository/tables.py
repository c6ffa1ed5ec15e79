"""All that is stored of one table: its logs, its unrevealed dice keys and its listing, with its pictures and links."""

import math
import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

import msgspec

from counterturn_domain.engine.dice_keys import Keys
from counterturn_domain.engine.model.table import HistoryNotLoaded
from counterturn_projections.wire.audit import EncounterRef
from counterturn_projections.wire.lobby import Listed
from counterturn_projections.wire.messages import Head
from counterturn_server.log import checkpoint
from counterturn_server.log.decisions import CommandResult, Decision, result_of
from counterturn_server.log.export_file import FileEntry
from counterturn_server.log.format import BadLog
from counterturn_server.log.loaded import RECENT_ENTRIES, LoadedLog
from counterturn_server.repository.budgets import budget_of
from counterturn_server.repository.links import Links
from counterturn_server.repository.pictures import PictureStore
from counterturn_server.stores.contract import Append, NodeMessage, Row, Store

PAGE = 256
"""Rows that are read and folded at a stretch. Other tables have their turn in between."""
CHECKPOINT, KEYS, LISTING, PROBE, SIZE, VOLUMES = "checkpoint", "keys", "listing", "probe", "size", "volumes"
BUDGETS = "budgets"


class Diverged(Exception):
    """The store no longer holds an entry that this node has seen in it."""


class TableRepository:
    def __init__(self, store: Store, table: str) -> None:
        self._store = store
        self.table = table
        self.picture_store = PictureStore(store, table)
        self.links = Links(store, table)
        self._entry_bytes = self._picture_bytes = 0
        self.budgets: dict[str, int] = {}
        """The bytes of the entries that are charged to each budget, and so not to play."""
        self._checkpointed = 0

    @property
    def size(self) -> int:
        """The bytes of its play and pictures, as last weighed, and read or written through this since."""
        return self._play_bytes + self._picture_bytes

    @property
    def _play_bytes(self) -> int:
        return self._entry_bytes - sum(self.budgets.values())

    async def load_sizes(self) -> None:
        self._entry_bytes = int(await self._store.get(self.table, SIZE) or 0)
        self.budgets = msgspec.json.decode(await self._store.get(self.table, BUDGETS) or b"{}", type=dict[str, int])
        self._picture_bytes = await self.picture_store.size()

    async def size_with(self, pictures: Mapping[str, bytes]) -> int:
        return self._play_bytes + await self.picture_store.size(adding=pictures)

    async def keep_pictures(self, pictures: Mapping[str, bytes]) -> None:
        await self.picture_store.keep(pictures)
        self._picture_bytes = await self.picture_store.size()

    async def append(self, decision: Decision, after: Head | None) -> bool:
        records = {KEYS: msgspec.json.encode(decision.keys)} if decision.log.rekeyed else {}
        if decision.header is not None:
            records |= await self._opened(decision.log) | await self._listed(decision.log)
        row = Row(decision.log.head.n, decision.log.head.hash, decision.line, decision.header)
        return await self._append(row, after.hash if after else None, decision.log, decision.result, records)

    async def restore(self, stored: FileEntry, after: str | None, *, listed: bool) -> bool:
        """Appends an imported entry. The table is `listed` only with the last, so half an import is never shown."""
        log, latest = stored.log, stored.log.latest
        records = await self._opened(log) if stored.header is not None else {}
        records |= await self._listed(log) if listed else {}
        row = Row(latest.n, latest.hash, stored.line, stored.header)
        return await self._append(row, after, log, result_of(latest.n, latest.events), records)

    async def _append(
        self, row: Row, after: str | None, log: LoadedLog, result: CommandResult, records: dict[str, bytes]
    ) -> bool:
        key = _command_key(log.latest.command.seat, log.latest.command.id)
        size = self._entry_bytes + len(row.line)
        records[SIZE] = b"%d" % size
        if (budgets := self._charged(row, log)) is not self.budgets:
            records[BUDGETS] = msgspec.json.encode(budgets)
        if due := checkpoint.due(log, self._checkpointed):
            records[CHECKPOINT] = checkpoint.pack(log)
        stored = await self._store.append(Append(self.table, row, after, key, msgspec.json.encode(result), records))
        if stored:
            self._entry_bytes, self.budgets = size, budgets
            if due:
                self._checkpointed = row.n - RECENT_ENTRIES
        return stored

    def _charged(self, row: Row, log: LoadedLog) -> dict[str, int]:
        budget = budget_of(log.latest)
        return {**self.budgets, budget: self.budgets.get(budget, 0) + len(row.line)} if budget else self.budgets

    async def result(self, seat: str, id: str) -> CommandResult | None:
        stored = await self._store.result(self.table, _command_key(seat, id))
        return msgspec.json.decode(stored, type=CommandResult) if stored else None

    async def encounters(self) -> tuple[EncounterRef, ...]:
        """The table's encounters, oldest first."""
        return msgspec.json.decode(await self._store.get(self.table, VOLUMES) or b"[]", type=tuple[EncounterRef, ...])

    async def load(self, at: int | None = None, *, whole: bool = False) -> LoadedLog:
        """The encounter that holds entry `at`, or the current one, with every link that is read checked.

        The current one is read from its checkpoint on, unless it is wanted `whole`.
        """
        if at is None and not whole and (resumed := await self.load_from_checkpoint()):
            return resumed
        log = await self._folded(self._encounter_pages(at), None)
        if log is None:
            raise BadLog("The table's log is missing from the store.")
        return log

    async def load_whole(self, known: LoadedLog, begun: LoadedLog | None = None) -> LoadedLog:
        """The same log, whole. It goes on from one that was `begun`, if that is of the same log."""
        if begun and (begun.header != known.header or begun.head.n > known.head.n):
            begun = None
        start = begun.head.n + 1 if begun else known.header.first
        whole = await self._folded(self._pages(start, last=known.head.n), begun)
        if whole is None or whole.head != known.head:
            raise Diverged
        return whole

    async def since(self, log: LoadedLog) -> AsyncIterator[LoadedLog]:
        """The log after each entry that follows it in the store."""
        rows = self.rows(log.head.n)
        known = await anext(rows, None)
        if known is None or known.hash != log.head.hash:
            raise Diverged
        async for row in rows:
            try:
                log = self._with(row, log)
            except HistoryNotLoaded:
                log = self._with(row, await self.load_whole(log))
            if row.header is not None:
                self._picture_bytes = await self.picture_store.size()
            self._entry_bytes += len(row.line)
            self.budgets = self._charged(row, log)
            yield log

    async def holds(self, head: Head) -> bool:
        return [Head(row.n, row.hash) for row in await self._store.rows(self.table, head.n, 1)] == [head]

    async def export(self, at: int | None = None, *, whole: bool = False) -> bytes:
        """One encounter's log, or the `whole` table's logs, as they are stored."""
        pages = self._pages(1) if whole else self._encounter_pages(at)
        return b"".join(
            [line + b"\n" async for page in pages for row in page for line in (row.header, row.line) if line]
        )

    async def keys(self) -> Keys | None:
        try:
            return msgspec.json.decode(await self._store.get(self.table, KEYS) or b"null", type=Keys)
        except msgspec.DecodeError:
            return None

    async def discard_keys(self) -> None:
        await self._store.put(self.table, KEYS, b"null")

    async def probe(self) -> None:
        """Writes something, since a store that is full can still be read."""
        await self._store.put(self.table, PROBE, secrets.token_bytes(8))

    async def listing(self) -> Listed | None:
        stored = await self._store.get(self.table, LISTING)
        return msgspec.json.decode(stored, type=Listed) if stored else None

    async def save_listing(self, listed: Listed) -> None:
        await self._store.put(self.table, LISTING, msgspec.json.encode(listed))

    async def publish(self, payload: bytes) -> None:
        await self._store.publish(NodeMessage(self.table, payload))

    def _with(self, row: Row, log: LoadedLog | None) -> LoadedLog:
        if row.header is not None:
            last, log = log, LoadedLog.begin(row.header)
            if log.header.table != self.table or (last and last.head.hash != log.header.previous):
                raise BadLog(f"Entry {row.n} opens a log that does not belong here.")
        if log is None:
            raise BadLog(f"Entry {row.n} has no header before it.")
        log = log.then(row.line)
        if log.head.n != row.n or log.head.hash != row.hash:
            raise BadLog(f"Entry {row.n} is stored under a number or hash that is not its own.")
        require_known_rules(log)
        return log

    async def load_from_checkpoint(self) -> LoadedLog | None:
        """The current encounter from its checkpoint on. If that will not do, the next append stores another."""
        self._checkpointed = 0
        if start := checkpoint.unpack(await self._store.get(self.table, CHECKPOINT) or b""):
            with suppress(BadLog, HistoryNotLoaded):
                log = await self._folded(self._pages(start.head.n + 1), start)
                if log and len(log.entries) >= RECENT_ENTRIES:
                    self._checkpointed = start.head.n
                    return log
        return None

    async def _folded(self, pages: AsyncIterator[list[Row]], log: LoadedLog | None) -> LoadedLog | None:
        async for page in pages:
            for row in page:
                log = self._with(row, log)
        return log

    async def rows(self, start: int) -> AsyncIterator[Row]:
        async for page in self._pages(start):
            for row in page:
                yield row

    async def _pages(self, start: int, last: float = math.inf) -> AsyncIterator[list[Row]]:
        while start <= last:
            page = await self._store.rows(self.table, start, int(min(PAGE, last - start + 1)))
            yield page
            if len(page) < PAGE:
                return
            start = page[-1].n + 1

    async def _encounter_pages(self, at: int | None) -> AsyncIterator[list[Row]]:
        first = max(
            (encounter.first for encounter in await self.encounters() if at is None or encounter.first <= at), default=1
        )
        async for page in self._pages(first):
            end = next((i for i, row in enumerate(page) if row.header is not None and row.n > first), None)
            yield page[:end]
            if end is not None:
                return

    async def _opened(self, log: LoadedLog) -> dict[str, bytes]:
        encounter = EncounterRef(log.table.encounter.title, log.header.first)
        return {VOLUMES: msgspec.json.encode((*await self.encounters(), encounter)), CHECKPOINT: b""}

    async def _listed(self, log: LoadedLog) -> dict[str, bytes]:
        old = await self.listing()
        created = old.created if old else log.history[log.header.first].time.strftime("%Y-%m-%dT%H:%M:%SZ")
        listed = Listed(self.table, log.table.encounter.title, log.header.rules, created)
        return {LISTING: msgspec.json.encode(listed)}


def require_known_rules(log: LoadedLog) -> None:
    """Older rules could fold such a log, but would play on from it wrongly."""
    if (version := log.latest.rules_version) > (known := log.system.rules_version):
        raise BadLog(
            f"Entry {log.head.n} has rules version {version}, and this Counterturn plays up to {known}. Upgrade it."
        )


async def listings(store: Store) -> list[Listed]:
    """Every table, newest first."""
    found = (msgspec.json.decode(record, type=Listed) for record in await store.every(LISTING))
    return sorted(found, key=lambda listed: (listed.created, listed.id), reverse=True)


def _command_key(seat: str, id: str) -> str:
    return f"{seat}:{id}"
