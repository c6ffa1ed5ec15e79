"""Refuses a workbook that is small as a file, and would be vast in memory or endless to read."""

from collections.abc import Iterator
from functools import partial
from io import BytesIO
from zipfile import ZipFile

from counterturn_domain.stopping import stop_if_asked
from counterturn_server.importers.documents import LARGEST
from counterturn_server.importers.errors import UnusableFile

MOST_PARTS = 10_000
MOST_CELL_TAGS = 3_000_000
MOST_OTHER_TAGS = 300_000
"""Styles and the like, each of which openpyxl makes an object of."""
MOST_CELLS_READ = 4_000_000
"""Empty ones too: a sheet can name its last row or column in a few bytes."""
MOST_READINGS = 16

_TOO_MUCH = "it holds too much besides a roster; copy the roster to a workbook of its own, or save it as CSV UTF-8"


def check_archive(content: bytes) -> None:
    """Looks at the archive before any of its XML is parsed."""
    if content.count(b"PK\1\2") > MOST_PARTS:
        raise UnusableFile(_TOO_MUCH)
    with ZipFile(BytesIO(content)) as archive:
        if "xl/workbook.xml" not in archive.namelist():
            raise UnusableFile("it is not an xlsx workbook; in the spreadsheet, save it as xlsx or CSV UTF-8")
        if sum(part.file_size for part in archive.infolist()) > LARGEST:
            raise UnusableFile(f"unpacked, it is larger than {LARGEST // 2**20} MB")
        tags = {name: _tags(archive, name) for name in set(archive.namelist())}
    others = (count for name, count in tags.items() if name.endswith(("styles.xml", "workbook.xml", "].xml", ".rels")))
    if sum(tags.values()) > MOST_CELL_TAGS or sum(others) > MOST_OTHER_TAGS:
        raise UnusableFile(_TOO_MUCH)


def _tags(archive: ZipFile, name: str) -> int:
    with archive.open(name) as part:
        return sum(piece.count(b"<") - piece.count(b"</") for piece in iter(partial(part.read, 2**20), b""))


class LimitedFile(BytesIO):
    """This is a workbook's file, which can be read through only so often. Many sheets can name the same part."""

    def __init__(self, content: bytes) -> None:
        super().__init__(content)
        self._bytes_left, self._cells_left = MOST_READINGS * len(content), MOST_CELLS_READ

    def read(self, size: int | None = -1, /) -> bytes:
        stop_if_asked()
        piece = super().read(size)
        self._bytes_left -= len(piece)
        if self._bytes_left < 0:
            raise UnusableFile(_TOO_MUCH)
        return piece

    def counted(self, rows: Iterator[list[str]]) -> Iterator[list[str]]:
        """The rows of a sheet, for as long as the workbook has not had too many cells read."""
        for cells in rows:
            stop_if_asked()
            self._cells_left -= 1 + len(cells)
            if self._cells_left < 0:
                raise UnusableFile(_TOO_MUCH)
            yield cells
