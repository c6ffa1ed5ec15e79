"""Finds a roster's headings and the rows under them."""

from bisect import bisect_left
from collections.abc import Iterator

from msgspec import Struct

from counterturn_projections.wire.rosters import RosterChoices
from counterturn_server.importers.documents import check_size
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.rosters.delimited import text_file, text_page
from counterturn_server.importers.rosters.pages import HEADER_WITHIN, Likeness, Page, Row, letters
from counterturn_server.importers.rosters.workbooks import workbook_page


class Grid(Struct, frozen=True):
    """A grid is a page of cells, split into its headings and the rows under them."""

    page: Page
    header_row: int
    """It is 0 if there are no headings."""
    headings: list[str]
    rows: list[Row]
    """Those under the header, all of one width, with each merged cell's text in all the cells that it covers."""
    banners: tuple[int, ...]
    """The rows that hold nothing but one text merged across several columns. They are not among `rows`."""

    def cells_of(self, column: int) -> Iterator[str]:
        """A column's filled cells."""
        return (cells[column] for _, cells in self.rows if cells[column])

    def label(self, column: int) -> str:
        """A column's name in a message, such as `C (Init)`."""
        heading = " ".join(self.headings[column][:64].split()) if column < len(self.headings) else ""
        return f"{letters(column)} ({heading})" if heading else letters(column)


def read_grid(source: bytes | str, likeness: Likeness, choices: RosterChoices) -> Grid:
    page = _page(source, likeness, choices.worksheet)
    if not page.rows:
        raise UnusableFile("it is empty")
    header_row = _header_row(page, likeness) if choices.header_row is None else choices.header_row
    last_heading = max((merge.rows[-1] for merge in page.merges if merge.rows[0] == header_row), default=header_row)
    width = max(len(cells) for _, cells in page.rows)
    unmerged = _unmerged(page, width)
    tiers = [cells for number, cells in unmerged if header_row <= number <= last_heading]
    headings = _headings(tiers, merged=bool(page.merges)) or [""] * width
    if page.may_spill:
        headings = headings[: len(dict(page.rows).get(header_row, headings))]
    banners = {number for number in _banners(page, headings) if number > last_heading}
    rows = [row for row in unmerged if row[0] > last_heading and row[0] not in banners]
    return Grid(page, header_row, headings, rows, tuple(sorted(banners)))


def _page(source: bytes | str, likeness: Likeness, worksheet: str | None) -> Page:
    check_size(len(source))
    if isinstance(source, str):
        return text_page(source, likeness)
    if source.startswith(b"PK\x03\x04"):
        return workbook_page(source, likeness, worksheet)
    if source.startswith(b"\xd0\xcf\x11\xe0"):
        raise UnusableFile("it is an old .xls workbook, or one with a password; save it as xlsx or CSV UTF-8")
    return text_file(source, likeness)


def _header_row(page: Page, likeness: Likeness) -> int:
    """The first row with the most known headings. If none says who a combatant is, the one with the most words."""

    def score(row: Row) -> tuple[bool, int]:
        naming, known = likeness(row[1])
        return naming, known if naming else known + sum(any(map(str.isalpha, cell)) for cell in row[1])

    return max(page.rows[:HEADER_WITHIN], key=score)[0]


def _unmerged(page: Page, width: int) -> list[Row]:
    rows = [(number, cells + [""] * (width - len(cells))) for number, cells in page.rows]
    numbers = [number for number, _ in rows]
    for merge in page.merges:
        covered = rows[bisect_left(numbers, merge.rows.start) : bisect_left(numbers, merge.rows.stop)]
        columns = range(merge.columns.start, min(merge.columns.stop, width))
        if covered and columns and covered[0][0] == merge.rows.start:
            text = covered[0][1][columns.start]
            for _, cells in covered:
                cells[columns.start : columns.stop] = [text] * len(columns)
    return rows


def _banners(page: Page, headings: list[str]) -> set[int]:
    headed = {index for index, heading in enumerate(headings) if heading}
    across = {merge.rows.start for merge in page.merges if len(headed.intersection(merge.columns)) > 1}
    return {number for number, cells in page.rows if number in across and sum(map(bool, cells)) == 1}


def _headings(tiers: list[list[str]], *, merged: bool) -> list[str]:
    """`HP` merged over `left` and `right` gives `HP left` and `HP right`. One merged sideways is given once."""
    joined = [" ".join(dict.fromkeys(filter(None, column))) for column in zip(*tiers, strict=True)]
    if merged:
        joined = [heading if heading != left else "" for left, heading in zip(["", *joined], joined, strict=False)]
    return joined
