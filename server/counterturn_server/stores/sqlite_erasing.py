"""Takes a table out of an SQLite file: at once for all who read, and from the disk a little at a time.

A table's name goes into `dropped`, which hides its rows from the views `kept_entries` and `kept_records`. The rows then
go in short transactions, between which other tables write. What a crash leaves is found again in `dropped`.

`secure_delete` zeroes a deleted row. But when SQLite moves a row between pages it now and then leaves a scrap of it
behind. Those go only when the file is rewritten, which holds up all writers. So a small file is rewritten at once, and
a large one at a node's next start.
"""

import sqlite3

STEP_ROWS = 500
STEP_BYTES = 2**20
STEP_PAGES = 256
SMALL_FILE_BYTES = 8 * 2**20
_INCREMENTAL = 2

SCHEMA = """
CREATE TABLE IF NOT EXISTS dropped (table_id TEXT PRIMARY KEY) WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS rewrite_due (yes INTEGER PRIMARY KEY);
CREATE TEMP VIEW kept_entries AS SELECT * FROM entries WHERE table_id NOT IN dropped;
CREATE TEMP VIEW kept_records AS SELECT * FROM records WHERE table_id NOT IN dropped;
"""
_CONTENTS = {"records": ("record",), "entries": ("line", "header", "result")}


def hide(db: sqlite3.Connection, table: str) -> None:
    db.execute("INSERT OR IGNORE INTO dropped VALUES (?)", (table,))
    db.execute("INSERT OR IGNORE INTO rewrite_due VALUES (1)")


def is_hidden(db: sqlite3.Connection, table: str) -> bool:
    return bool(db.execute("SELECT 1 FROM dropped WHERE table_id = ?", (table,)).fetchall())


def remove_at_once(db: sqlite3.Connection, table: str) -> None:
    for name in (*_CONTENTS, "dropped"):
        db.execute(f"DELETE FROM {name} WHERE table_id = ?", (table,))


def erase_some(db: sqlite3.Connection) -> bool:
    """Erases some rows of a hidden table, or gives some empty pages back. Returns whether there were any."""
    if hidden := db.execute("SELECT table_id FROM dropped LIMIT 1").fetchall():
        [(table,)] = hidden
        if not any(_delete_some(db, name, table) for name in _CONTENTS):
            remove_at_once(db, table)
        return True
    pages = min(db.execute("PRAGMA freelist_count").fetchone()[0], STEP_PAGES) if can_shrink(db) else 0
    for _ in range(pages):
        db.execute("PRAGMA incremental_vacuum(1)").close()  # Python runs this for one page, whatever the number.
    return pages > 0


def can_shrink(db: sqlite3.Connection) -> bool:
    """Whether the file keeps the index of pages that shrinking needs. An older one has to be rewritten once."""
    return bool(db.execute("PRAGMA auto_vacuum").fetchone()[0] == _INCREMENTAL)


def needs_rewriting(db: sqlite3.Connection) -> bool:
    return not can_shrink(db) or bool(db.execute("SELECT 1 FROM rewrite_due").fetchall())


def is_small(db: sqlite3.Connection) -> bool:
    [(size,)] = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    return bool(size <= SMALL_FILE_BYTES)


def _delete_some(db: sqlite3.Connection, name: str, table: str) -> bool:
    size = " + ".join(f"coalesce(length({column}), 0)" for column in _CONTENTS[name])
    rows = db.execute(f"SELECT rowid, {size} FROM {name} WHERE table_id = ? LIMIT ?", (table, STEP_ROWS)).fetchall()
    deleted = 0
    for rowid, length in rows:
        db.execute(f"DELETE FROM {name} WHERE rowid = ?", (rowid,))
        if (deleted := deleted + length) >= STEP_BYTES:
            break
    return bool(rows)
