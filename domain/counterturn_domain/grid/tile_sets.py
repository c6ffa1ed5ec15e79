"""Sets of a map's tiles that are small to keep and quick to join."""

import re
from collections.abc import Iterable, Iterator

from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Value

_RUNS = re.compile("1+")


class TileSet(Value):
    """Some tiles of a map that is `width` tiles wide, as one bit for each, in reading order."""

    width: int
    bits: int = 0

    @classmethod
    def of(cls, width: int, tiles: Iterable[Tile]) -> "TileSet":
        """These tiles, which have to be on the map."""
        rows: dict[int, int] = {}
        for x, y in tiles:
            rows[y] = rows.get(y, 0) | 1 << x
        return cls(width, sum(row << y * width for y, row in rows.items()))

    def __contains__(self, tile: Tile) -> bool:
        x, y = tile
        return 0 <= x < self.width and y >= 0 and bool(self.bits >> y * self.width + x & 1)

    def __iter__(self) -> Iterator[Tile]:
        width = self.width
        for run in _RUNS.finditer(f"{self.bits:b}"[::-1]):
            yield from [(place % width, place // width) for place in range(*run.span())]

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __or__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.width, self.bits | other.bits)

    def __and__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.width, self.bits & other.bits)

    def __sub__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.width, self.bits & ~other.bits)
