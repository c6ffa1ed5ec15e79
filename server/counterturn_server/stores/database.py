"""One SQLite file, worked from one thread."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

from counterturn_server.stores.contract import StoreAway

Answer = TypeVar("Answer")


class Database:
    def __init__(self, path: Path, schema: str) -> None:
        try:
            path.touch(mode=0o600)  # It may hold unrevealed dice keys.
            self._db = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
            self._db.executescript(schema)
        except (OSError, sqlite3.Error) as error:
            raise StoreAway(f"Cannot use {path}: {error}") from error
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sqlite")

    async def execute(self, sql: str, *values: str | int | bytes) -> list[Any]:
        return await self._run(lambda: self._db.execute(sql, values).fetchall())

    async def change(self, work: Callable[[sqlite3.Connection], Answer]) -> Answer:
        """In one transaction."""

        def transact() -> Answer:
            with self._db:
                self._db.execute("BEGIN IMMEDIATE")
                return work(self._db)

        return await self._run(transact)

    async def aclose(self) -> None:
        await self._run(self._db.close)
        self._thread.shutdown()

    async def _run(self, work: Callable[[], Answer]) -> Answer:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)
        except sqlite3.Error as error:
            raise StoreAway(f"SQLite failed: {error}") from error
