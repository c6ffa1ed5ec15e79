"""From a file to its rows of cells."""

import csv
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from io import BytesIO, StringIO
from itertools import islice, zip_longest
from typing import Any
from zipfile import ZipFile

import charset_normalizer
from msgspec import Struct

from counterturn_domain.engine.content import MOST_COMBATANTS
from counterturn_server.importers.documents import LARGEST, check_size
from counterturn_server.importers.spelling import Unusable

MOST_ROWS = 2_000
MOST_COLUMNS = 256
HEADER_WITHIN = 50
"""The header is among this many filled rows at the top."""

UNCALCULATED = "#UNCALCULATED"
"""Stands for a formula that was saved without its result."""

_KINDS = "a roster is a CSV, TSV or xlsx file"
_LONGEST_TEXT = 4 * 2**20

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""

Likeness = Callable[[list[str]], int]
"""How much a row looks like the header."""


class Grid(Struct, frozen=True):
    rows: list[Row]
    """Those that hold anything, from the header down."""
    remarks: tuple[str, ...] = ()


def read_grid(source: bytes | str, likeness: Likeness) -> Grid:
    check_size(len(source))
    if isinstance(source, str):
        return Grid(_text_rows(source, likeness))
    if source.startswith(b"PK\x03\x04"):
        return _workbook(source, likeness)
    if source.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unusable("it is an old .xls workbook, or one with a password; save it as .xlsx or CSV")
    text = charset_normalizer.from_bytes(source, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if text is None:
        raise Unusable(f"it is not text; {_KINDS}")
    guessed = ("It is read as Windows-1252. If a name looks wrong, save it as UTF-8.",)
    return Grid(_text_rows(str(text), likeness), guessed if text.encoding == "cp1252" else ())


def _text_rows(text: str, likeness: Likeness) -> list[Row]:
    """The separator is the one that makes the best header."""
    if "\0" in text:
        raise Unusable(f"it is not text; {_KINDS}")
    top = text[:_LONGEST_TEXT]

    def merit(separator: str) -> int:
        try:
            rows = islice(_filled(_records(top, separator, strict=False)), HEADER_WITHIN)
            return max((likeness(cells) for _, cells in rows), default=0)
        except Unusable:
            return 1

    separator = max(",;\t|", key=merit)
    if not merit(separator):
        return _from_header([], likeness)
    return _from_header(_all(_records(text, separator, strict=True)), likeness)


def _records(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    lines = StringIO(text.removeprefix("\ufeff"), newline=None)
    taken = 0
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            taken += 1
            yield cells
    except csv.Error as error:
        raise Unusable(f"row {taken + 1} has a quotation mark out of place, or is too long ({error})") from error


def _workbook(content: bytes, likeness: Likeness) -> Grid:
    try:
        with ZipFile(BytesIO(content)) as archive:
            if "xl/workbook.xml" not in archive.namelist():
                raise Unusable(f"it is an archive, but no xlsx workbook; {_KINDS}")
            if sum(part.file_size for part in archive.infolist()) > LARGEST:
                raise Unusable(f"unpacked, it is larger than {LARGEST // 2**20} MB")
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of each kind of styling that it leaves out.
            sheets = dict(_worksheets(content, likeness))
    except Unusable:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise Unusable(f"the workbook is damaged: {error}") from error
    best = max(sheets, key=lambda title: likeness(sheets[title][0][1]), default="")
    unread = tuple(f"Only the sheet {best!r} is read, and not {title!r}." for title in sheets if title != best)
    return Grid(_from_header(sheets.get(best, []), likeness), unread)


def _worksheets(content: bytes, likeness: Likeness) -> Iterator[tuple[str, list[Row]]]:
    """Those in sight that have a header."""
    from openpyxl import load_workbook  # It is slow to import.

    with (
        closing(load_workbook(BytesIO(content), read_only=True, data_only=True)) as results,
        closing(load_workbook(BytesIO(content), read_only=True)) as formulas,
    ):
        for pair in zip(results.worksheets, formulas.worksheets, strict=True):
            top = islice(_filled(_sheet_cells(*pair)), HEADER_WITHIN)
            if pair[0].sheet_state == "visible" and any(likeness(cells) for _, cells in top):
                yield pair[0].title, _from_header(_all(_sheet_cells(*pair)), likeness)


def _sheet_cells(results: Any, formulas: Any) -> Iterator[list[str]]:
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # Some programs state them wrongly.
    for cells, written in zip(results.iter_rows(), formulas.values, strict=True):
        yield [_shown(cell, formula) for cell, formula in zip_longest(cells, written)]


def _shown(cell: Any, formula: object) -> str:
    if cell.value is None:
        return "" if formula in (None, "") or cell.data_type == "str" else UNCALCULATED
    return f"{cell.value:.12g}" if isinstance(cell.value, float) else str(cell.value)


def _filled(records: Iterable[list[str]]) -> Iterator[Row]:
    for number, cells in enumerate(records, 1):
        if "".join(cells).strip():
            if "".join(cells[MOST_COLUMNS:]).strip():
                raise Unusable(f"row {number} has more than {MOST_COLUMNS} columns")
            yield number, [cell.strip() for cell in cells[:MOST_COLUMNS]]


def _all(records: Iterable[list[str]]) -> list[Row]:
    rows = list(islice(_filled(records), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise Unusable(f"it has more than {MOST_ROWS:,} rows, and the most combatants is {MOST_COMBATANTS}")
    return rows


def _from_header(rows: list[Row], likeness: Likeness) -> list[Row]:
    merits = [likeness(cells) for _, cells in rows[:HEADER_WITHIN]]
    if not any(merits):
        raise Unusable(f"no row near the top is a header with a `name`, `id` or `template` column; {_KINDS}")
    return rows[merits.index(max(merits)) :]
