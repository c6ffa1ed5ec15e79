"""Sets of a map's tiles that are small to keep and quick to join."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat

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
        return chain.from_iterable(self._runs())

    def _runs(self) -> Iterator[Iterable[Tile]]:
        first = (self.bits & -self.bits or 1).bit_length() - 1
        for run in _RUNS.finditer(f"{self.bits >> first:b}"[::-1]):
            start, end = first + run.start(), first + run.end()
            for y in range(start // self.width, (end - 1) // self.width + 1):
                row = y * self.width
                yield zip(range(max(start - row, 0), min(end - row, self.width)), repeat(y))

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __or__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.width, self.bits | other.bits)

    def __and__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.width, self.bits & other.bits)

    def __sub__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.width, self.bits & ~other.bits)
