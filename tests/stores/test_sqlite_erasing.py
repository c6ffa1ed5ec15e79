"""A deleted table leaves SQLite's files: its room, and every one of its bytes."""

import asyncio
import random
import sqlite3
from contextlib import aclosing, closing

import pytest

from counterturn_server.stores import sqlite_erasing
from counterturn_server.stores.contract import Append, NodeMessage, Row
from counterturn_server.stores.sqlite import SCHEMA, SqliteStore

TABLES = ("aardvark", "bison", "cougar")


def append(table, n, size=100):
    row = Row(n, f"{table}{n}", table.encode() * (size // len(table)), None)
    return Append(table, row, f"{table}{n - 1}" if n > 1 else None, f"{table}-{n}", table.encode(), {})


async def fill(store, entries=600):
    """The tables' rows lie among each other, and are of all sizes."""
    sizes = random.Random(1)
    appends = [append(table, n, sizes.choice((50, 300, 900, 9_000))) for n in range(1, entries) for table in TABLES]
    assert all(await asyncio.gather(*map(store.append, appends)))
    for table in TABLES:
        await store.put(table, "picture", table.encode() * 200_000)
        await store.publish(NodeMessage(table, table.encode()))


def on_disk(folder):
    return b"".join(file.read_bytes() for file in folder.iterdir() if not file.name.endswith("-shm"))


@pytest.fixture
async def store(tmp_path):
    async with aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store:
        await store.check_durability()
        yield store


async def test_a_file_too_large_to_rewrite_still_shrinks_and_loses_the_tables_contents(store, tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite_erasing, "SMALL_FILE_BYTES", 0)
    await fill(store)
    kept = await store.contents("cougar")
    async with aclosing(SqliteStore(tmp_path / "tables.sqlite")) as other_node:
        for table in TABLES:
            assert await other_node.contents("cougar") == kept
            before = (tmp_path / "tables.sqlite").stat().st_size
            await store.drop(table)
            assert on_disk(tmp_path).count(2 * table.encode()) == 0
            assert table == TABLES[0] or (tmp_path / "tables.sqlite").stat().st_size < before - 2_000_000
    assert len(on_disk(tmp_path)) < 100_000


@pytest.mark.parametrize("small", [True, False])
async def test_scraps_of_moved_rows_go_at_once_or_at_the_next_start(store, tmp_path, monkeypatch, small):
    monkeypatch.setattr(sqlite_erasing, "SMALL_FILE_BYTES", 2**30 * small)
    chance, counts, appends = random.Random(0), {f"table-{6 * letter}": 0 for letter in "abcdefghij"}, []
    for table in chance.choices(list(counts), k=4_000):
        counts[table] += 1
        appends.append(append(table, counts[table], chance.choice((60, 200, 400, 700, 1_500))))
    await asyncio.gather(*map(store.append, appends))
    for table in counts:
        await store.drop(table)
        if not small and table >= "table-f":
            await store.check_durability()
        assert on_disk(tmp_path).count(table.encode()) == 0 or (not small and table < "table-f")


async def test_a_table_is_gone_at_once_and_others_write_while_it_is_erased(store, tmp_path):
    await fill(store)
    dropping = asyncio.create_task(store.drop("aardvark"))
    await asyncio.sleep(0)
    assert not await store.append(append("aardvark", 600))
    assert await store.append(append("bison", 600))
    assert not dropping.done()
    assert (await store.rows("aardvark", 1, 9), await store.get("aardvark", "picture")) == ([], None)
    assert await store.tables() == ["bison", "cougar"]
    await dropping


async def test_an_older_file_is_rewritten_at_the_start_and_a_broken_off_deletion_is_finished(tmp_path):
    path = tmp_path / "tables.sqlite"
    async with aclosing(SqliteStore(path)) as store:
        await fill(store, 50)
        kept = await store.contents("cougar")
    with closing(sqlite3.connect(path, isolation_level=None)) as older:
        older.executescript(f"{SCHEMA} PRAGMA secure_delete = OFF")
        assert not sqlite_erasing.can_shrink(older)
        sqlite_erasing.remove_at_once(older, "aardvark")
        sqlite_erasing.hide(older, "bison")
    assert b"aardvark" in path.read_bytes()
    async with aclosing(SqliteStore(path)) as store:
        await store.check_durability()
        left = path.read_bytes() + path.with_name("tables.sqlite-wal").read_bytes()
        assert (b"aardvark" in left, b"bison" in left, len(left) < 2_000_000) == (False, False, True)
        assert await store.contents("cougar") == kept


async def test_a_table_can_be_made_again_while_it_is_erased(store):
    await fill(store, 50)
    dropping = asyncio.create_task(store.drop("bison"))
    await asyncio.sleep(0)
    assert await store.append(again := append("bison", 1))
    await dropping
    assert await store.rows("bison", 1, 9) == [again.row]
