"""Reads rosters that are text: CSV, TSV, and pasted cells."""

import csv
from collections.abc import Iterator
from io import StringIO
from statistics import median_high

import charset_normalizer
from msgspec.structs import replace

from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.rosters.pages import KINDS, Likeness, Page, all_rows, best_likeness, top_rows

_LONGEST_TOP = 4 * 2**20
_MOST_SEPARATORS = 2**24
_NOT_TEXT = f"it is not text that can be read; {KINDS}. In a spreadsheet, save it as CSV UTF-8"
_GUESSED = "It is not UTF-8, and is read as Windows-1252. If a name looks wrong, save it as CSV UTF-8."


def text_file(content: bytes, likeness: Likeness) -> Page:
    # With a sample of one byte, no encoding wins by looking likelier: the first in which the whole file is valid does.
    text = charset_normalizer.from_bytes(
        content, steps=1, chunk_size=1, cp_isolation=["utf_8", "utf_16", "cp1252"], preemptive_behaviour=False
    ).best()
    if text is None:
        raise UnusableFile(_NOT_TEXT)
    return replace(text_page(str(text), likeness), remarks=(_GUESSED,) if text.encoding == "cp1252" else ())


def text_page(text: str, likeness: Likeness) -> Page:
    """Splits text into cells, at the separator that makes the best header, and then the widest rows."""
    if "\0" in text:
        raise UnusableFile(_NOT_TEXT)

    def score(separator: str) -> tuple[tuple[bool, int], int]:
        try:
            rows = top_rows(_records(text[:_LONGEST_TOP], separator, strict=False))
        except UnusableFile:
            return (True, 1), 0
        return best_likeness(rows, likeness), median_high([len(cells) for _, cells in rows] or [0])

    separator = max(",;\t|", key=score)
    if text.count(separator) > _MOST_SEPARATORS:
        raise UnusableFile(f"it has more than {_MOST_SEPARATORS:,} cells, counting the empty ones")
    return Page(all_rows(_records(text, separator, strict=True)), may_spill=separator != "\t")


def _records(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    lines = StringIO(text.removeprefix("\ufeff"), newline=None)
    taken = 0
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict):
            taken += 1
            yield cells
    except csv.Error as error:
        raise UnusableFile(f"row {taken + 1} has a quotation mark out of place, or is too long") from error
