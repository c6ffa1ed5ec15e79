"""Older SQLites can lose pages when one connection checkpoints while another writes, so that must never happen."""

import shutil
import sqlite3
from contextlib import closing

from counterturn_server.stores.sqlite_database import WholeDatabase

SCHEMA = "PRAGMA journal_mode = WAL; CREATE TABLE IF NOT EXISTS notes (text);"


def notes_in_main_file(path):
    with closing(sqlite3.connect(shutil.copy(path, path.with_name("copy")))) as copy:
        return copy.execute("SELECT text FROM notes").fetchall()


async def test_nothing_is_copied_while_another_node_is_writing(tmp_path):
    path = tmp_path / "shared"
    database = WholeDatabase(path, SCHEMA, checkpoint_seconds=3600)
    await database.change(lambda db: db.execute("INSERT INTO notes VALUES ('first')").rowcount)
    with closing(sqlite3.connect(path, isolation_level=None)) as other_node:
        other_node.execute("BEGIN IMMEDIATE")
        await database.aclose()
        assert notes_in_main_file(path) == []
        other_node.execute("ROLLBACK")
        await WholeDatabase(path, SCHEMA).aclose()
        assert notes_in_main_file(path) == [("first",)]
