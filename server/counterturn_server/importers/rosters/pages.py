"""Defines a page of cells, which both text files and workbooks are read into."""

from collections.abc import Callable, Iterable, Iterator
from itertools import islice

from msgspec import Struct

from counterturn_domain.stopping import stop_if_asked
from counterturn_server.importers.errors import UnusableFile

MOST_ROWS = 5_000
MOST_COLUMNS = 256
LAST_ROW = 2**20
"""No spreadsheet has more, filled or not."""
HEADER_WITHIN = 50
"""The header is among this many filled rows at the top."""

KINDS = "a roster is a CSV, TSV or xlsx file"

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""

Likeness = Callable[[list[str]], tuple[bool, int]]
"""How much a row looks like the header: whether a heading says who a combatant is, and how many are known."""


class Merge(Struct, frozen=True):
    """Merged cells, by the numbers of their rows and the indexes of their columns."""

    rows: range
    columns: range


class Page(Struct, frozen=True):
    """A page holds the cells of a text file, or of one sheet of a workbook."""

    rows: list[Row]
    """Those that hold anything."""
    may_spill: bool = False
    """Whether a cell that holds the separator could have been split in two."""
    merges: tuple[Merge, ...] = ()
    hidden_rows: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()
    worksheets: tuple[str, ...] = ()
    """Its own title, and then the other visible sheets'."""
    remarks: tuple[str, ...] = ()


def top_rows(records: Iterable[list[str]]) -> list[Row]:
    return list(islice(_filled(records), HEADER_WITHIN))


def all_rows(records: Iterable[list[str]]) -> list[Row]:
    rows = list(islice(_filled(records), HEADER_WITHIN + MOST_ROWS + 1))
    if len(rows) > HEADER_WITHIN + MOST_ROWS:
        raise UnusableFile(f"it has more than {MOST_ROWS:,} rows, which is the most")
    return rows


def best_likeness(rows: list[Row], likeness: Likeness) -> tuple[bool, int]:
    return max((likeness(cells) for _, cells in rows), default=(False, 0))


def letters(index: int) -> str:
    """A column as a spreadsheet names it."""
    return ("" if index < 26 else chr(64 + index // 26)) + chr(65 + index % 26)


def _filled(records: Iterable[list[str]]) -> Iterator[Row]:
    for number, cells in enumerate(records, 1):
        stop_if_asked()
        if number > LAST_ROW:
            raise UnusableFile(f"it has more than {MOST_ROWS:,} rows, which is the most")
        if "".join(cells).strip():
            if "".join(cells[MOST_COLUMNS:]).strip():
                raise UnusableFile(f"row {number} has more than {MOST_COLUMNS} columns")
            yield number, [cell.strip() for cell in cells[:MOST_COLUMNS]]
