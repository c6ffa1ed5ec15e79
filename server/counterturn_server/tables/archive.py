"""All that is stored of one table: its logs, its unrevealed dice keys, its listing and its seats' secrets."""

import hashlib
import secrets
from collections.abc import AsyncIterator

import msgspec

from counterturn_domain.engine.keys import Keys
from counterturn_projections.wire.lobby import Listed
from counterturn_projections.wire.messages import Head
from counterturn_server.chronicle import Chronicle
from counterturn_server.decisions import Decision, Result
from counterturn_server.log import BadLog
from counterturn_server.stores.contract import Append, Row, Store

PAGE = 200
KEYS, LISTING, OPENING = "keys", "listing", "opening"


class Diverged(Exception):
    """The store no longer holds an entry that this node has seen in it."""


class Archive:
    def __init__(self, store: Store, table: str) -> None:
        self._store = store
        self.table = table

    async def append(self, decision: Decision, after: Head | None) -> bool:
        chronicle = decision.chronicle
        head, command = chronicle.head, chronicle.latest.command
        records = {KEYS: msgspec.json.encode(decision.keys)}
        if decision.header is not None:
            records |= {OPENING: b"%d" % head.n, LISTING: msgspec.json.encode(await self._listing_for(chronicle))}
        append = Append(
            table=self.table,
            row=Row(head.n, head.hash, decision.line, decision.header),
            after=after.hash if after else None,
            command=_command_key(command.seat, command.id),
            result=msgspec.json.encode(decision.result),
            records=records,
        )
        return await self._store.append(append)

    async def result(self, seat: str, id: str) -> Result | None:
        stored = await self._store.result(self.table, _command_key(seat, id))
        return msgspec.json.decode(stored, type=Result) if stored else None

    async def load(self) -> Chronicle:
        """The current encounter, with every link of its chain checked."""
        chronicle = None
        async for row in self._rows(await self._opening()):
            chronicle = self._with(row, chronicle)
        if chronicle is None:
            raise BadLog("The table's log is missing from the store.")
        return chronicle

    async def since(self, chronicle: Chronicle) -> AsyncIterator[Chronicle]:
        """The chronicle after each entry that follows it in the store."""
        rows = self._rows(chronicle.head.n)
        known = await anext(rows, None)
        if known is None or known.hash != chronicle.head.hash:
            raise Diverged
        async for row in rows:
            chronicle = self._with(row, chronicle)
            yield chronicle

    async def holds(self, head: Head) -> bool:
        return [Head(row.n, row.hash) for row in await self._store.rows(self.table, head.n, 1)] == [head]

    async def export(self) -> bytes:
        """The current encounter's log as it is stored. It is not checked, so that a damaged one can be looked at."""
        lines: list[bytes] = []
        async for row in self._rows(await self._opening()):
            if row.header is not None:
                lines = [row.header]
            lines.append(row.line)
        return b"".join(line + b"\n" for line in lines)

    async def keys(self) -> Keys | None:
        try:
            return msgspec.json.decode(await self._store.get(self.table, KEYS) or b"null", type=Keys)
        except msgspec.DecodeError:
            return None

    async def listing(self) -> Listed | None:
        stored = await self._store.get(self.table, LISTING)
        return msgspec.json.decode(stored, type=Listed) if stored else None

    async def new_secret(self, seat: str) -> str:
        secret = secrets.token_urlsafe(24)
        await self._store.put(self.table, _secret_key(secret), seat.encode())
        return secret

    async def seat_of(self, secret: str) -> str | None:
        """The seat that a secret was made for, which may since have been revoked."""
        seat = await self._store.get(self.table, _secret_key(secret))
        return seat.decode() if seat else None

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
        return chronicle

    async def _rows(self, start: int) -> AsyncIterator[Row]:
        while True:
            page = await self._store.rows(self.table, start, PAGE)
            for row in page:
                yield row
            if len(page) < PAGE:
                return
            start = page[-1].n + 1

    async def _opening(self) -> int:
        return int(await self._store.get(self.table, OPENING) or 1)

    async def _listing_for(self, opened: Chronicle) -> Listed:
        old = await self.listing()
        created = old.created if old else opened.latest.time.strftime("%Y-%m-%dT%H:%M:%SZ")
        return Listed(self.table, opened.table.encounter.title, opened.header.rules, created)


async def listings(store: Store) -> list[Listed]:
    """Every table, newest first."""
    found = (msgspec.json.decode(record, type=Listed) for record in await store.every(LISTING))
    return sorted(found, key=lambda listed: (listed.created, listed.id), reverse=True)


def _command_key(seat: str, id: str) -> str:
    return f"{seat}:{id}"


def _secret_key(secret: str) -> str:
    return f"secret:{hashlib.sha256(secret.encode()).hexdigest()}"
