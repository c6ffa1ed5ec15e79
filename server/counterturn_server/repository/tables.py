"""All that is stored of one table: its logs, its unrevealed dice keys and its listing, with its pictures and links."""

import secrets
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

import msgspec

from counterturn_domain.engine.dice_keys import Keys
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import HistoryNotLoaded
from counterturn_projections.wire.audit import EncounterRef
from counterturn_projections.wire.lobby import Listed
from counterturn_projections.wire.messages import Head
from counterturn_server.log import checkpoint
from counterturn_server.log.decisions import CommandResult, Decision, result_of
from counterturn_server.log.export_file import FileEntry
from counterturn_server.log.format import BadLog
from counterturn_server.log.loaded import RECENT_ENTRIES, LoadedLog
from counterturn_server.log.table_work import TableWork
from counterturn_server.repository.links import Links
from counterturn_server.repository.pictures import PictureStore
from counterturn_server.repository.rows import encounter_pages, pages
from counterturn_server.repository.usage import Usage
from counterturn_server.stores.contract import Append, NodeMessage, Row, Store

CHECKPOINT, KEYS, LISTING, PROBE, SIZE, ENCOUNTERS = "checkpoint", "keys", "listing", "probe", "size", "volumes"
BUDGETS = "budgets"

DELETED_TEXT = "The host has deleted this table."


class Diverged(Exception):
    """The store no longer holds an entry that this node has seen in it."""


class TableRepository:
    """A repository turns one table's decisions into rows of the store, and its rows back into checked logs."""

    def __init__(self, store: Store, table: str) -> None:
        self._store = store
        self.table = table
        self.picture_store = PictureStore(store, table)
        self.links = Links(store, table)
        self.usage = Usage()
        self.work = TableWork(table)
        self._picture_bytes = 0
        self._checkpointed = 0

    @property
    def size(self) -> int:
        """The bytes of its play and pictures: what `load_sizes` found, plus what was read or written here since."""
        return self.usage.play_bytes + self._picture_bytes

    async def load_sizes(self) -> None:
        entry_bytes = int(await self._store.get(self.table, SIZE) or 0)
        budgets = msgspec.json.decode(await self._store.get(self.table, BUDGETS) or b"{}", type=dict[str, int])
        self.usage = Usage(entry_bytes, budgets)
        self._picture_bytes = await self.picture_store.size()

    async def size_with(self, pictures: Mapping[str, bytes]) -> int:
        return self.usage.play_bytes + await self.picture_store.size(adding=pictures)

    async def keep_pictures(self, pictures: Mapping[str, bytes]) -> None:
        await self.picture_store.keep(pictures)
        self._picture_bytes = await self.picture_store.size()

    async def append(self, decision: Decision, after: Head | None) -> bool:
        """Stores an entry with its records. Returns False if `after` is not the head, or the command is a repeat."""
        records = {KEYS: msgspec.json.encode(decision.keys)} if decision.log.rekeyed else {}
        if decision.header is not None:
            records |= await self._opening_records(decision.log) | await self._listing_record(decision.log)
        row = Row(decision.log.head.n, decision.log.head.hash, decision.line, decision.header)
        return await self._append(row, after.hash if after else None, decision.log, decision.result, records)

    async def restore(self, stored: FileEntry, after: str | None, *, listed: bool) -> bool:
        """Appends an imported entry. The table is `listed` only with the last, so half an import is never shown."""
        log, latest = stored.log, stored.log.latest
        records = await self._opening_records(log) if stored.header is not None else {}
        records |= await self._listing_record(log) if listed else {}
        row = Row(latest.n, latest.hash, stored.line, stored.header)
        return await self._append(row, after, log, result_of(latest.n, latest.events), records)

    async def _append(
        self, row: Row, after: str | None, log: LoadedLog, result: CommandResult, records: dict[str, bytes]
    ) -> bool:
        key = _command_key(log.latest.command.seat, log.latest.command.id)
        usage = self.usage.plus(log.latest, len(row.line))
        records[SIZE] = b"%d" % usage.entry_bytes
        if usage.budgets is not self.usage.budgets:
            records[BUDGETS] = msgspec.json.encode(usage.budgets)
        if due := checkpoint.due(log, self._checkpointed):
            records[CHECKPOINT] = await self.work.run(log.table.encounter, checkpoint.pack, log)
        stored = await self._store.append(Append(self.table, row, after, key, msgspec.json.encode(result), records))
        if stored:
            self.usage = usage
            if due:
                self._checkpointed = row.n - RECENT_ENTRIES
        return stored

    async def result(self, seat: str, id: str) -> CommandResult | None:
        stored = await self._store.result(self.table, _command_key(seat, id))
        return msgspec.json.decode(stored, type=CommandResult) if stored else None

    async def encounters(self) -> tuple[EncounterRef, ...]:
        """The table's encounters, oldest first."""
        return msgspec.json.decode(
            await self._store.get(self.table, ENCOUNTERS) or b"[]", type=tuple[EncounterRef, ...]
        )

    async def load(self, at: int | None = None, *, whole: bool = False) -> LoadedLog:
        """The encounter that holds entry `at`, or the current one, with every link that is read checked.

        The current one is read from its checkpoint on, unless it is wanted `whole`.
        """
        if at is None and not whole and (resumed := await self.load_from_checkpoint()):
            return resumed
        log = await self._fold_pages(await self._encounter_pages(at), None)
        if log is None and await self.listing() is None:  # It went after the caller had found its link or listing.
            raise Rejected("forbidden", DELETED_TEXT)
        if log is None:
            raise BadLog("The table's log is missing from the store.")
        return log

    async def load_whole(self, known: LoadedLog, partly_read: LoadedLog | None = None) -> LoadedLog:
        """The `known` log with all its entries. It continues `partly_read`, if that is of the same log."""
        if partly_read and (partly_read.header != known.header or partly_read.head.n > known.head.n):
            partly_read = None
        start = partly_read.head.n + 1 if partly_read else known.header.first
        whole = await self._fold_pages(pages(self._store, self.table, start, last=known.head.n), partly_read)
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
                log = await self.work.run(log.table.encounter, self._fold_row, row, log)
            except HistoryNotLoaded:
                log = await self.work.run_heavy(self._fold_row, row, await self.load_whole(log))
            if row.header is not None:
                self._picture_bytes = await self.picture_store.size()
            self.usage = self.usage.plus(log.latest, len(row.line))
            yield log

    async def holds(self, head: Head) -> bool:
        return [Head(row.n, row.hash) for row in await self._store.rows(self.table, head.n, 1)] == [head]

    async def export(self, at: int | None = None, *, whole: bool = False) -> bytes:
        """One encounter's log, or the `whole` table's logs, as they are stored."""
        stored = pages(self._store, self.table, 1) if whole else await self._encounter_pages(at)
        return b"".join(
            [line + b"\n" async for page in stored for row in page for line in (row.header, row.line) if line]
        )

    async def keys(self) -> Keys | None:
        try:
            return msgspec.json.decode(await self._store.get(self.table, KEYS) or b"null", type=Keys)
        except msgspec.DecodeError:
            return None

    async def discard_keys(self) -> None:
        await self._store.put(self.table, KEYS, b"null")

    async def probe(self) -> None:
        """Checks that the store works. It writes, since a store that is full can still be read."""
        await self._store.put(self.table, PROBE, secrets.token_bytes(8))

    async def listing(self) -> Listed | None:
        stored = await self._store.get(self.table, LISTING)
        return msgspec.json.decode(stored, type=Listed) if stored else None

    async def save_listing(self, listed: Listed) -> None:
        await self._store.put(self.table, LISTING, msgspec.json.encode(listed))

    async def publish(self, payload: bytes) -> None:
        await self._store.publish(NodeMessage(self.table, payload))

    def _fold_row(self, row: Row, log: LoadedLog | None) -> LoadedLog:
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
        packed = await self._store.get(self.table, CHECKPOINT)
        if packed and (start := await self.work.run_heavy(checkpoint.unpack, packed)):
            with suppress(BadLog, HistoryNotLoaded):
                log = await self._fold_pages(pages(self._store, self.table, start.head.n + 1), start)
                if log and len(log.entries) >= RECENT_ENTRIES:
                    self._checkpointed = start.head.n
                    return log
        return None

    async def _fold_pages(self, stored: AsyncIterator[list[Row]], log: LoadedLog | None) -> LoadedLog | None:
        async for page in stored:
            log = await self.work.run_heavy(self._fold_page, page, log)
        return log

    def _fold_page(self, page: list[Row], log: LoadedLog | None) -> LoadedLog | None:
        for row in page:
            log = self._fold_row(row, log)
        return log

    async def rows(self, start: int) -> AsyncIterator[Row]:
        async for page in pages(self._store, self.table, start):
            for row in page:
                yield row

    async def _encounter_pages(self, at: int | None) -> AsyncIterator[list[Row]]:
        first = max((one.first for one in await self.encounters() if at is None or one.first <= at), default=1)
        return encounter_pages(self._store, self.table, first)

    async def _opening_records(self, log: LoadedLog) -> dict[str, bytes]:
        encounter = EncounterRef(log.table.encounter.title, log.header.first)
        return {ENCOUNTERS: msgspec.json.encode((*await self.encounters(), encounter)), CHECKPOINT: b""}

    async def _listing_record(self, log: LoadedLog) -> dict[str, bytes]:
        old = await self.listing()
        created = old.created if old else log.history[log.header.first].time.strftime("%Y-%m-%dT%H:%M:%SZ")
        listed = Listed(self.table, log.table.encounter.title, log.header.rules, created)
        return {LISTING: msgspec.json.encode(listed)}


def require_known_rules(log: LoadedLog) -> None:
    """Raises `BadLog` if newer rules made the latest entry. Ours could fold it, but would play on wrongly."""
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
