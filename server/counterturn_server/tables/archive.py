"""All that is stored of one table: its logs, its unrevealed dice keys, its listing and its seats' secrets."""

import hashlib
import secrets
from collections.abc import AsyncIterator
from typing import Literal

import msgspec

from counterturn_domain.engine.keys import Keys
from counterturn_domain.systems import RULES_VERSION
from counterturn_projections.wire.audit import Volume
from counterturn_projections.wire.lobby import Listed
from counterturn_projections.wire.messages import Head
from counterturn_server.audit.log_file import Stored
from counterturn_server.chronicle import Chronicle
from counterturn_server.decisions import Decision, Result, result_of
from counterturn_server.log import BadLog
from counterturn_server.stores.contract import Append, Row, Store, Whisper

PAGE = 200
KEYS, LISTING, PROBE, SIZE, VOLUMES = "keys", "listing", "probe", "size", "volumes"

Secret = Literal["secret", "invitation"]


class Diverged(Exception):
    """The store no longer holds an entry that this node has seen in it."""


class Archive:
    def __init__(self, store: Store, table: str) -> None:
        self._store = store
        self.table = table
        self.size = 0
        """The bytes of its entries, as far as they have been read or written through this."""

    async def append(self, decision: Decision, after: Head | None) -> bool:
        records = {KEYS: msgspec.json.encode(decision.keys)}
        if decision.header is not None:
            records |= await self._opened(decision.chronicle) | await self._listed(decision.chronicle)
        row = Row(decision.chronicle.head.n, decision.chronicle.head.hash, decision.line, decision.header)
        return await self._append(row, after.hash if after else None, decision.chronicle, decision.result, records)

    async def restore(self, stored: Stored, after: str | None, *, listed: bool) -> bool:
        """Appends an imported entry. The table is `listed` only with the last, so half an import is never shown."""
        chronicle, latest = stored.chronicle, stored.chronicle.latest
        records = await self._opened(chronicle) if stored.header is not None else {}
        records |= await self._listed(chronicle) if listed else {}
        row = Row(latest.n, latest.hash, stored.line, stored.header)
        return await self._append(row, after, chronicle, result_of(latest.n, latest.events), records)

    async def _append(
        self, row: Row, after: str | None, chronicle: Chronicle, result: Result, records: dict[str, bytes]
    ) -> bool:
        key = _command_key(chronicle.latest.command.seat, chronicle.latest.command.id)
        size = self.size + len(row.line)
        records |= {SIZE: b"%d" % size}
        stored = await self._store.append(Append(self.table, row, after, key, msgspec.json.encode(result), records))
        if stored:
            self.size = size
        return stored

    async def result(self, seat: str, id: str) -> Result | None:
        stored = await self._store.result(self.table, _command_key(seat, id))
        return msgspec.json.decode(stored, type=Result) if stored else None

    async def volumes(self) -> tuple[Volume, ...]:
        """The table's encounters, oldest first."""
        return msgspec.json.decode(await self._store.get(self.table, VOLUMES) or b"[]", type=tuple[Volume, ...])

    async def load(self, at: int | None = None) -> Chronicle:
        """The encounter that holds entry `at`, or the current one, with every link of its chain checked."""
        chronicle = None
        async for row in self._volume(at):
            chronicle = self._with(row, chronicle)
        if chronicle is None:
            raise BadLog("The table's log is missing from the store.")
        if at is None:
            self.size = int(await self._store.get(self.table, SIZE) or 0)
        return chronicle

    async def since(self, chronicle: Chronicle) -> AsyncIterator[Chronicle]:
        """The chronicle after each entry that follows it in the store."""
        rows = self.rows(chronicle.head.n)
        known = await anext(rows, None)
        if known is None or known.hash != chronicle.head.hash:
            raise Diverged
        async for row in rows:
            chronicle = self._with(row, chronicle)
            self.size += len(row.line)
            yield chronicle

    async def holds(self, head: Head) -> bool:
        return [Head(row.n, row.hash) for row in await self._store.rows(self.table, head.n, 1)] == [head]

    async def export(self, at: int | None = None, *, whole: bool = False) -> bytes:
        """One encounter's log, or the `whole` table's logs, as they are stored."""
        rows = self.rows(1) if whole else self._volume(at)
        return b"".join([line + b"\n" async for row in rows for line in (row.header, row.line) if line])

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

    async def relist(self, listed: Listed) -> None:
        await self._store.put(self.table, LISTING, msgspec.json.encode(listed))

    async def whisper(self, words: bytes) -> None:
        await self._store.whisper(Whisper(self.table, words))

    async def new_secret(self, opens: str, kind: Secret = "secret") -> str:
        """For a seat, or for an invitation."""
        secret = secrets.token_urlsafe(24)
        await self._store.put(self.table, _secret_key(kind, secret), opens.encode())
        return secret

    async def seat_of(self, secret: str) -> str | None:
        """The seat that a secret was made for, which may since have been revoked."""
        return await self._opened_by("secret", secret)

    async def invitation_of(self, secret: str) -> str | None:
        """The invitation that a secret was made for, which may since have been closed."""
        return await self._opened_by("invitation", secret)

    async def _opened_by(self, kind: Secret, secret: str) -> str | None:
        opens = await self._store.get(self.table, _secret_key(kind, secret))
        return opens.decode() if opens else None

    def _with(self, row: Row, chronicle: Chronicle | None) -> Chronicle:
        if row.header is not None:
            last, chronicle = chronicle, Chronicle.begin(row.header)
            if chronicle.header.table != self.table or (last and last.head.hash != chronicle.header.previous):
                raise BadLog(f"Entry {row.n} opens a log that does not belong here.")
        if chronicle is None:
            raise BadLog(f"Entry {row.n} has no header before it.")
        chronicle = chronicle.then(row.line)
        if chronicle.head != Head(row.n, row.hash):
            raise BadLog(f"Entry {row.n} is stored under a number or hash that is not its own.")
        require_known_rules(chronicle)
        return chronicle

    async def rows(self, start: int) -> AsyncIterator[Row]:
        while True:
            page = await self._store.rows(self.table, start, PAGE)
            for row in page:
                yield row
            if len(page) < PAGE:
                return
            start = page[-1].n + 1

    async def _volume(self, at: int | None) -> AsyncIterator[Row]:
        first = max((volume.first for volume in await self.volumes() if at is None or volume.first <= at), default=1)
        async for row in self.rows(first):
            if row.header is not None and row.n > first:
                return
            yield row

    async def _opened(self, chronicle: Chronicle) -> dict[str, bytes]:
        volume = Volume(chronicle.table.encounter.title, chronicle.header.first)
        return {VOLUMES: msgspec.json.encode((*await self.volumes(), volume))}

    async def _listed(self, chronicle: Chronicle) -> dict[str, bytes]:
        old = await self.listing()
        created = old.created if old else chronicle.happenings[0].time.strftime("%Y-%m-%dT%H:%M:%SZ")
        listed = Listed(self.table, chronicle.table.encounter.title, chronicle.header.rules, created)
        return {LISTING: msgspec.json.encode(listed)}


def require_known_rules(chronicle: Chronicle) -> None:
    """Older rules could fold such a log, but would play on from it wrongly."""
    if (version := chronicle.latest.rules_version) > RULES_VERSION:
        raise BadLog(
            f"Entry {chronicle.head.n} has rules version {version}, "
            f"and this Counterturn plays up to {RULES_VERSION}. Upgrade it."
        )


async def listings(store: Store) -> list[Listed]:
    """Every table, newest first."""
    found = (msgspec.json.decode(record, type=Listed) for record in await store.every(LISTING))
    return sorted(found, key=lambda listed: (listed.created, listed.id), reverse=True)


def _command_key(seat: str, id: str) -> str:
    return f"{seat}:{id}"


def _secret_key(kind: Secret, secret: str) -> str:
    return f"{kind}:{hashlib.sha256(secret.encode()).hexdigest()}"
