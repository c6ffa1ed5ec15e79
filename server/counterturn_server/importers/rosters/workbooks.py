"""Reads rosters that are xlsx workbooks."""

import re
import warnings
from collections.abc import Iterator
from contextlib import closing
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.rosters.pages import (
    KINDS,
    MOST_COLUMNS,
    Likeness,
    Merge,
    Page,
    Row,
    all_rows,
    best_likeness,
    top_rows,
)
from counterturn_server.importers.rosters.workbook_limits import LimitedFile, check_archive

UNCALCULATED = "#UNCALCULATED"
"""Stands for a formula that was saved without its result."""

_SHOWS_PLUS = re.compile(r'(\[\w+\])?[\\"]?\+')


def workbook_page(content: bytes, likeness: Likeness, wanted: str | None) -> Page:
    """The sheet that is `wanted`, or else the visible one with the best header."""
    try:
        check_archive(content)
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of each kind of styling that it leaves out.
            return _chosen_page(content, likeness, wanted)
    except UnusableFile:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise UnusableFile(f"the workbook is damaged; {KINDS}") from error


def _chosen_page(content: bytes, likeness: Likeness, wanted: str | None) -> Page:
    from openpyxl import load_workbook  # It is slow to import.

    file = LimitedFile(content)
    with (
        closing(load_workbook(file, read_only=True, data_only=True)) as results,
        closing(load_workbook(file, read_only=True)) as formulas,
    ):
        visible = (sheet.title for sheet in results.worksheets if sheet.sheet_state == "visible")
        tops = {title: top_rows(file.counted(_cells(results[title], formulas[title]))) for title in visible}
        scores = {title: best_likeness(rows, likeness) for title, rows in tops.items() if rows}
        if not scores:
            return Page([])
        best = wanted if wanted in scores else max(scores, key=scores.__getitem__)
        page = _formatted(all_rows(file.counted(_cells(results[best], formulas[best]))), results[best])
    others = [title for title in scores if title != best]
    unread = (f"Only the sheet {best!r} is read, and not {title!r}." for title in others if scores[title][0])
    return replace(page, worksheets=(best, *others), remarks=tuple(unread))


def _cells(results: Any, formulas: Any) -> Iterator[list[str]]:
    for sheet in (results, formulas):
        sheet.reset_dimensions()  # Some programs state them wrongly.
    for cells, written in zip(results.iter_rows(), formulas.values, strict=True):
        yield [_shown(cell, formula) for cell, formula in zip_longest(cells, written)]


def _shown(cell: Any, formula: object) -> str:
    if cell.value is None:
        return "" if formula in (None, "") or cell.data_type == "str" else UNCALCULATED
    if cell.data_type == "n":
        return format(cell.value, "+.12g" if _SHOWS_PLUS.match(cell.number_format or "") else ".12g")
    return str(cell.value)


def _formatted(rows: list[Row], sheet: Any) -> Page:
    """The rows, with what is merged and hidden, which openpyxl gives only by building every cell of the workbook."""
    from openpyxl.utils import range_boundaries
    from openpyxl.xml.functions import iterparse

    merges, hidden_rows, hidden_columns, row = list[Merge](), set[int](), set[int](), 0
    with sheet._get_source() as source:
        for _, element in iterparse(source):
            hidden = element.get("hidden") in ("1", "true")
            match element.tag.rpartition("}")[2]:
                case "row":
                    row = int(element.get("r", row + 1))
                    hidden_rows.update([row] if hidden else [])
                case "col" if hidden:
                    hidden_columns.update(range(int(element.get("min")) - 1, int(element.get("max")))[:MOST_COLUMNS])
                case "mergeCell":
                    left, top, right, bottom = range_boundaries(element.get("ref"))
                    if left and top and right and bottom:
                        merges.append(Merge(range(top, bottom + 1), range(left - 1, min(right, MOST_COLUMNS))))
            element.clear()
    return Page(rows, False, tuple(merges), frozenset(hidden_rows), frozenset(hidden_columns))
