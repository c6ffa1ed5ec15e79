"""The embedded store: one SQLite file, and another through which the nodes on one folder send messages."""

import asyncio
import secrets
import sqlite3
from collections.abc import AsyncGenerator, Callable, Sequence
from contextlib import suppress
from pathlib import Path

from counterturn_server.stores import sqlite_erasing as erasing
from counterturn_server.stores.batching import Batcher
from counterturn_server.stores.contract import Append, Appended, Contents, NodeMessage, Row, StoreUnavailable
from counterturn_server.stores.sqlite_database import WholeDatabase

POLL_SECONDS = 0.1
PROBE_BYTES = 2**15

Position = tuple[int, str, int, str]
"""An entry's `rowid`, table, number and hash."""
NO_ENTRIES: Position = (0, "", 0, "")

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA secure_delete = ON;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
CREATE TABLE IF NOT EXISTS entries (
    table_id TEXT NOT NULL,
    n INTEGER NOT NULL,
    hash TEXT NOT NULL,
    line BLOB NOT NULL,
    header BLOB,
    command TEXT NOT NULL,
    result BLOB NOT NULL,
    PRIMARY KEY (table_id, n),
    UNIQUE (table_id, command)
);
CREATE TABLE IF NOT EXISTS records (
    table_id TEXT NOT NULL,
    key TEXT NOT NULL,
    record BLOB NOT NULL,
    PRIMARY KEY (key, table_id)
);
"""
PUT = "INSERT INTO records VALUES (?, ?, ?) ON CONFLICT (key, table_id) DO UPDATE SET record = excluded.record"

# With NORMAL, a commit is not synced. A power cut loses the last ones, and leaves the file sound.
MESSAGE_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA secure_delete = ON;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS whispers (id INTEGER PRIMARY KEY, table_id TEXT NOT NULL, words BLOB NOT NULL);
CREATE TRIGGER IF NOT EXISTS fading AFTER INSERT ON whispers BEGIN DELETE FROM whispers WHERE id <= new.id - 4096; END;
"""


class SqliteStore:
    """This is the `Store` on SQLite. It polls for what other nodes on the same folder have written."""

    def __init__(self, path: Path) -> None:
        self._tables = WholeDatabase(path, SCHEMA + erasing.SCHEMA)
        self._messages = WholeDatabase(path.with_suffix(".whispers"), MESSAGE_SCHEMA, checkpoint_seconds=2)
        self._appends = Batcher[Append, bool](lambda appends: self._tables.change(lambda db: _write(db, appends)))
        self._probes = Batcher[None, None](lambda probes: self._tables.change(lambda db: _probe(db, len(probes))))

    async def append(self, append: Append) -> bool:
        return await self._appends.send(append)

    async def rows(self, table: str, start: int, count: int) -> list[Row]:
        sql = "SELECT n, hash, line, header FROM kept_entries WHERE table_id = ? AND n >= ? ORDER BY n LIMIT ?"
        return [Row(*columns) for columns in await self._tables.execute(sql, table, start, count)]

    async def result(self, table: str, command: str) -> bytes | None:
        sql = "SELECT result FROM kept_entries WHERE table_id = ? AND command = ?"
        return await self._first_value(sql, table, command)

    async def put(self, table: str, key: str, record: bytes) -> None:
        await self._tables.change(lambda db: db.execute(PUT, (table, key, record)).rowcount)

    async def get(self, table: str, key: str) -> bytes | None:
        return await self._first_value("SELECT record FROM kept_records WHERE table_id = ? AND key = ?", table, key)

    async def every(self, key: str) -> list[bytes]:
        has_entries = "EXISTS (SELECT 1 FROM entries WHERE table_id = r.table_id)"
        sql = f"SELECT record FROM kept_records r WHERE key = ? AND {has_entries}"
        return [record for (record,) in await self._tables.execute(sql, key)]

    async def drop(self, table: str) -> None:
        await self._tables.change(lambda db: erasing.hide(db, table))
        with suppress(StoreUnavailable):  # It is gone for all who ask. The next deletion or start erases the rest.
            await self._erase_hidden(may_rewrite=erasing.is_small)
            # Messages are blanked and not deleted, since a new one must get a higher id than any before it.
            blank = "UPDATE whispers SET table_id = '', words = x'' WHERE table_id = ?"
            await self._messages.change(lambda db: db.execute(blank, (table,)).rowcount)
            await self._messages.empty_wal()

    async def tables(self) -> list[str]:
        return [table for (table,) in await self._tables.execute("SELECT DISTINCT table_id FROM kept_entries")]

    async def contents(self, table: str) -> Contents:
        return await self._tables.read(lambda db: _contents(db, table))

    async def replace(self, table: str, contents: Contents, head: str | None) -> bool:
        return await self._tables.change(lambda db: _replace(db, table, contents, head))

    async def reindex(self) -> None:
        """Does nothing, since a copy of the one file is always consistent."""

    async def publish(self, message: NodeMessage) -> None:
        sql = "INSERT INTO whispers VALUES (NULL, ?, ?)"
        with suppress(StoreUnavailable):  # On a full disk, a table can still be deleted.
            await self._messages.change(lambda db: db.execute(sql, (message.table, message.payload)).rowcount)

    async def subscribe(self) -> AsyncGenerator[Appended | NodeMessage | None, None]:
        last_entry: Position | None = None
        last_message: int | None = None
        version = None
        while True:
            with suppress(StoreUnavailable):
                if last_message is None:
                    last_message = (await self._messages.execute("SELECT coalesce(max(id), 0) FROM whispers"))[0][0]
                # This changes when another connection commits.
                current_version = await self._tables.execute("PRAGMA data_version")
                if current_version != version:
                    last_entry, notices = await self._appended_since(last_entry)
                    version = current_version
                    for appended in notices:
                        yield appended
                for id, table, payload in await self._messages.execute(
                    "SELECT * FROM whispers WHERE id > ?", last_message
                ):
                    last_message = id
                    yield NodeMessage(table, payload)
            await asyncio.sleep(POLL_SECONDS)

    async def check_durability(self) -> None:
        """Readies the file for a node, by finishing any deletion. `SCHEMA` has set all that durability needs."""
        with suppress(StoreUnavailable):  # With no room for this, the node can still serve.
            await self._erase_hidden(may_rewrite=lambda _: True)

    async def ping(self) -> None:
        """Writes more than an entry does, since a full disk can still be read. Callers at one time share a write."""
        await self._probes.send(None)

    async def aclose(self) -> None:
        await self._appends.finish()
        await self._probes.finish()
        await self._tables.aclose()
        await self._messages.aclose()

    async def _erase_hidden(self, may_rewrite: Callable[[sqlite3.Connection], bool]) -> None:
        while await self._tables.change(erasing.erase_some):
            await self._tables.checkpoint()  # The `-wal` file stays small, and another node gets its turn.
        try:
            if await self._tables.read(lambda db: erasing.needs_rewriting(db) and may_rewrite(db)):
                await self._tables.execute("PRAGMA auto_vacuum = INCREMENTAL")
                await self._tables.execute("VACUUM")
                await self._tables.execute("DELETE FROM rewrite_due WHERE NOT EXISTS (SELECT 1 FROM dropped)")
        finally:
            await self._tables.empty_wal()

    async def _appended_since(self, last_entry: Position | None) -> tuple[Position, Sequence[Appended | None]]:
        """A new entry gets the highest `rowid` plus one. While the last that was seen stands, new ones follow it."""
        select = "SELECT rowid, table_id, n, hash FROM entries"
        if last_entry is not None:
            found = await self._tables.execute(f"{select} WHERE rowid >= ? ORDER BY rowid", last_entry[0])
            if last_entry == NO_ENTRIES:
                found.insert(0, NO_ENTRIES)
            if found[:1] == [last_entry]:
                heads = {table: n for _, table, n, _ in found[1:]}
                return found[-1], [Appended(table, n) for table, n in heads.items()]
        latest = await self._tables.execute(f"{select} ORDER BY rowid DESC LIMIT 1")
        return latest[0] if latest else NO_ENTRIES, [None]

    async def _first_value(self, sql: str, *values: str) -> bytes | None:
        found = await self._tables.execute(sql, *values)
        return bytes(found[0][0]) if found else None


def _probe(db: sqlite3.Connection, callers: int) -> list[None]:
    db.execute(PUT, ("", "health", secrets.token_bytes(PROBE_BYTES)))
    return [None] * callers


def _contents(db: sqlite3.Connection, table: str) -> Contents:
    rows = db.execute("SELECT n, hash, line, header FROM kept_entries WHERE table_id = ? ORDER BY n", (table,))
    results = db.execute("SELECT command, result FROM kept_entries WHERE table_id = ?", (table,))
    records = db.execute("SELECT key, record FROM kept_records WHERE table_id = ?", (table,))
    return Contents([Row(*columns) for columns in rows], dict(results), dict(records))


def _replace(db: sqlite3.Connection, table: str, contents: Contents, head: str | None) -> bool:
    """A result is looked up by its command alone, so it does not matter which row it is stored beside."""
    last = db.execute("SELECT hash FROM kept_entries WHERE table_id = ? ORDER BY n DESC LIMIT 1", (table,))
    if (last.fetchone() or (None,)) != (head,):
        return False
    erasing.remove_at_once(db, table)
    db.executemany(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
        (
            (table, row.n, row.hash, row.line, row.header, *result)
            for row, result in zip(contents.rows, contents.results.items(), strict=True)
        ),
    )
    db.executemany(PUT, ((table, key, record) for key, record in contents.records.items()))
    return True


def _write(db: sqlite3.Connection, appends: Sequence[Append]) -> list[bool]:
    return [_write_one(db, append) for append in appends]


def _write_one(db: sqlite3.Connection, append: Append) -> bool:
    table, row = append.table, append.row
    last = db.execute("SELECT n, hash FROM kept_entries WHERE table_id = ? ORDER BY n DESC LIMIT 1", (table,))
    if (last.fetchone() or (row.n - 1, None)) != (row.n - 1, append.after):
        return False
    if append.after is None and erasing.is_hidden(db, table):
        erasing.remove_at_once(db, table)
    inserted = db.execute(
        "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (table_id, command) DO NOTHING",
        (table, row.n, row.hash, row.line, row.header, append.command, append.result),
    )
    if not inserted.rowcount:
        return False
    db.executemany(PUT, [(table, key, record) for key, record in append.records.items()])
    return True
