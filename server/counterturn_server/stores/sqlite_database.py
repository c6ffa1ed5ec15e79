"""One SQLite file, worked from one thread."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from counterturn_server.stores.contract import StoreUnavailable

Answer = TypeVar("Answer")

BUSY_SECONDS = 5
"""How long a statement waits for another process's lock."""
CHECKPOINT_SECONDS = 0.05
"""How soon after a change it is copied from the `-wal` file, and how long that waits for other processes."""
RETRY_SECONDS = 1


class Database:
    """This runs a SQLite connection on its own thread, so that the event loop never waits for the disk."""

    def __init__(self, path: Path, schema: str) -> None:
        try:
            path.touch(mode=0o600)  # It may hold unrevealed dice keys.
            self._db = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
            self._db.executescript(schema)
        except (OSError, sqlite3.Error) as error:
            raise StoreUnavailable(f"Cannot use {path}: {error}") from error
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")

    async def execute(self, sql: str, *values: str | int | bytes) -> list[Any]:
        return await self._run(lambda: self._db.execute(sql, values).fetchall())

    async def change(self, work: Callable[[sqlite3.Connection], Answer]) -> Answer:
        """Runs a change in one transaction."""
        return await self._run(lambda: self._transact("BEGIN IMMEDIATE", work))

    async def read(self, work: Callable[[sqlite3.Connection], Answer]) -> Answer:
        """Runs queries that all see the same moment, and hold no writer up."""
        return await self._run(lambda: self._transact("BEGIN", work))

    async def aclose(self) -> None:
        await self._run(self._db.close)
        self._thread.shutdown()

    def _transact(self, begin: str, work: Callable[[sqlite3.Connection], Answer]) -> Answer:
        with self._db:
            self._db.execute(begin)
            return work(self._db)

    async def _run(self, work: Callable[[], Answer]) -> Answer:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            raise StoreUnavailable(f"SQLite failed: {error}") from error


class WholeDatabase(Database):
    """A database whose main file is kept complete by itself, so that a copy of it will do however the process ended.

    SQLite commits to the `-wal` file. Left alone, it copies that into the main file only after some megabytes, or when
    the last connection closes. Here each `change` is copied a moment after it has been answered.
    """

    def __init__(self, path: Path, schema: str, checkpoint_seconds: float = CHECKPOINT_SECONDS) -> None:
        super().__init__(path, f"PRAGMA wal_autocheckpoint = 0; {schema}")
        self._writers_lock = sqlite3.connect(path, CHECKPOINT_SECONDS, isolation_level=None, check_same_thread=False)
        self._checkpoint_seconds = checkpoint_seconds
        self._timer: asyncio.TimerHandle | None = None
        self._closing = False
        self._wal = path.with_name(f"{path.name}-wal")
        self._must_empty_wal = False
        self._checkpoint()  # For what an earlier process left there.

    async def change(self, work: Callable[[sqlite3.Connection], Answer]) -> Answer:
        try:
            return await super().change(work)
        finally:
            self._checkpoint_in(self._checkpoint_seconds)

    async def checkpoint(self) -> None:
        """Copies all changes to the main file now or, if that is put off, as soon as it can be done."""
        if not await self._run(self._checkpoint):
            self._checkpoint_in(RETRY_SECONDS)

    async def empty_wal(self) -> None:
        """Does a checkpoint that also cuts the `-wal` file short, since old pages stay there until written over."""
        self._must_empty_wal = True
        await self.checkpoint()

    async def aclose(self) -> None:
        self._closing = True
        if self._timer:
            self._timer.cancel()
        await self._run(self._checkpoint)
        await self._run(self._writers_lock.close)
        await super().aclose()

    def _checkpoint_in(self, seconds: float) -> None:
        if self._timer is None and not self._closing:
            self._timer = asyncio.get_running_loop().call_later(seconds, self._start_checkpoint)

    def _start_checkpoint(self) -> None:
        self._timer = None
        done = asyncio.get_running_loop().run_in_executor(self._thread, self._checkpoint)
        done.add_done_callback(lambda _: None if done.result() else self._checkpoint_in(RETRY_SECONDS))

    def _checkpoint(self) -> bool:
        """Whether all that was due is done."""
        if self._must_empty_wal and self._copy() and self._restart_wal():
            self._must_empty_wal = False
        return self._copy() and not self._must_empty_wal

    def _restart_wal(self) -> bool:
        """Whether the `-wal` file was cut. SQLite does that at the first write after all is copied, if nobody reads."""
        try:
            self._db.execute("PRAGMA journal_size_limit = 0").fetchall()
            self._db.execute("PRAGMA user_version = 0")
            return bool(self._wal.stat().st_size < 2 * self._db.execute("PRAGMA page_size").fetchone()[0])
        except (OSError, sqlite3.Error):
            return False
        finally:
            self._db.execute("PRAGMA journal_size_limit = -1").fetchall()

    def _copy(self) -> bool:
        """Whether all was copied. A full disk, or another process's long read or write, puts it off.

        Before SQLite 3.51.3, a checkpoint that races another process's write can lose pages: see
        https://sqlite.org/wal.html#walresetbug. So a second connection holds the writer's lock meanwhile. Asking for
        FULL would not do, since that goes on without the lock when it cannot get it.
        """
        try:
            with self._writers_lock:
                self._writers_lock.execute("BEGIN IMMEDIATE")
                busy, logged, copied = self._db.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchone()
        except sqlite3.Error:
            return False
        return not busy and copied == logged
