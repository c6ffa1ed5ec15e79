"""The embedded store: one SQLite file, worked from one thread."""

import asyncio
import sqlite3
from collections.abc import AsyncGenerator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

from counterturn_server.stores.batching import Batches
from counterturn_server.stores.contract import Append, Grown, Row, StoreAway, Whisper

Answer = TypeVar("Answer")

POLL_SECONDS = 0.25

SCHEMA = """
PRAGMA journal_mode = WAL;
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
PUT = "INSERT OR REPLACE INTO records VALUES (?, ?, ?)"


class SqliteStore:
    def __init__(self, path: Path) -> None:
        try:
            path.touch(mode=0o600)  # It holds unrevealed dice keys.
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._db.executescript(SCHEMA)
        except (OSError, sqlite3.Error) as error:
            raise StoreAway(f"Cannot use {path}: {error}") from error
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")
        self._batches = Batches(lambda appends: self._run(lambda: self._write(appends)))

    async def append(self, append: Append) -> bool:
        return await self._batches.append(append)

    async def rows(self, table: str, start: int, count: int) -> list[Row]:
        sql = "SELECT n, hash, line, header FROM entries WHERE table_id = ? AND n >= ? ORDER BY n LIMIT ?"
        return [Row(*columns) for columns in await self._execute(sql, table, start, count)]

    async def result(self, table: str, command: str) -> bytes | None:
        return await self._one("SELECT result FROM entries WHERE table_id = ? AND command = ?", table, command)

    async def put(self, table: str, key: str, record: bytes) -> None:
        await self._execute(PUT, table, key, record)

    async def get(self, table: str, key: str) -> bytes | None:
        return await self._one("SELECT record FROM records WHERE table_id = ? AND key = ?", table, key)

    async def every(self, key: str) -> list[bytes]:
        sql = (
            "SELECT record FROM records r WHERE key = ? AND EXISTS (SELECT 1 FROM entries WHERE table_id = r.table_id)"
        )
        return [record for (record,) in await self._execute(sql, key)]

    async def drop(self, table: str) -> None:
        await self._run(lambda: self._drop(table))

    async def whisper(self, whisper: Whisper) -> None:
        """A file carries no word between nodes."""

    async def growth(self) -> AsyncGenerator[Grown | Whisper | None, None]:
        seen = None
        while True:
            with suppress(StoreAway):
                version = await self._execute("PRAGMA data_version")  # Changes when another connection commits.
                if version != seen:
                    seen = version
                    yield None
            await asyncio.sleep(POLL_SECONDS)

    async def vet(self) -> None:
        """`SCHEMA` has set all that matters."""

    async def ping(self) -> None:
        await self._execute("SELECT 1 FROM entries LIMIT 1")

    async def aclose(self) -> None:
        await self._batches.finish()
        await self._run(self._db.close)
        self._thread.shutdown()

    def _drop(self, table: str) -> None:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            self._db.execute("DELETE FROM entries WHERE table_id = ?", (table,))
            self._db.execute("DELETE FROM records WHERE table_id = ?", (table,))

    def _write(self, appends: Sequence[Append]) -> list[bool]:
        with self._db:
            self._db.execute("BEGIN IMMEDIATE")
            return [self._write_one(append) for append in appends]

    def _write_one(self, append: Append) -> bool:
        table, row = append.table, append.row
        last = self._db.execute("SELECT n, hash FROM entries WHERE table_id = ? ORDER BY n DESC LIMIT 1", (table,))
        if (last.fetchone() or (row.n - 1, None)) != (row.n - 1, append.after):
            return False
        inserted = self._db.execute(
            "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (table_id, command) DO NOTHING",
            (table, row.n, row.hash, row.line, row.header, append.command, append.result),
        )
        if not inserted.rowcount:
            return False
        self._db.executemany(PUT, [(table, key, record) for key, record in append.records.items()])
        return True

    async def _one(self, sql: str, *values: str) -> bytes | None:
        found = await self._execute(sql, *values)
        return bytes(found[0][0]) if found else None

    async def _execute(self, sql: str, *values: str | int | bytes) -> list[Any]:
        return await self._run(lambda: self._db.execute(sql, values).fetchall())

    async def _run(self, work: Callable[[], Answer]) -> Answer:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            raise StoreAway(f"SQLite failed: {error}") from error
