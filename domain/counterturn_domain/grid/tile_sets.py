"""Sets of a map's tiles that are small to keep and quick to join."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, repeat

from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Value

Rectangle = tuple[int, int, int, int]
"""Its left, top, right and bottom tiles."""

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

    @classmethod
    def whole(cls, width: int, height: int) -> "TileSet":
        return cls(width, (1 << width * height) - 1)

    @classmethod
    def of_rectangles(cls, width: int, rectangles: Iterable[Rectangle]) -> "TileSet":
        """The tiles of these rectangles, which have to be on the map."""
        bits = 0
        for left, top, right, bottom in rectangles:
            row = "0" * (width - 1 - right) + "1" * (right - left + 1) + "0" * left
            bits |= int(row * (bottom - top + 1), 2) << top * width
        return cls(width, bits)

    def strips(self) -> Iterator[tuple[int, int, int]]:
        """The tiles as runs along rows, in reading order: the leftmost of each, and how many it has."""
        first = (self.bits & -self.bits or 1).bit_length() - 1
        for run in _RUNS.finditer(f"{self.bits >> first:b}"[::-1]):
            start, end = first + run.start(), first + run.end()
            for y in range(start // self.width, (end - 1) // self.width + 1):
                left = max(start - y * self.width, 0)
                yield left, y, min(end - y * self.width, self.width) - left

    def rectangles(self) -> list[Rectangle]:
        """The tiles as rectangles that do not overlap: each strip, joined with those like it below."""
        tops: dict[tuple[int, int, int], int] = {}
        for x, y, count in self.strips():
            tops[x, count, y] = tops.pop((x, count, y - 1), y)
        return [(x, top, x + count - 1, bottom) for (x, count, bottom), top in tops.items()]

    def among(self, tiles: Iterable[Tile]) -> tuple[Tile, ...]:
        """Those of these tiles of the map that it holds. On a large map, this is quicker than asking about each."""
        width, count = self.width, self.bits.bit_length()
        octets = self.bits.to_bytes(count // 8 + 1, "little")
        return tuple([it for it in tiles if (n := it[1] * width + it[0]) < count and octets[n >> 3] >> (n & 7) & 1])

    def __contains__(self, tile: Tile) -> bool:
        x, y = tile
        return 0 <= x < self.width and y >= 0 and bool(self.bits >> y * self.width + x & 1)

    def __iter__(self) -> Iterator[Tile]:
        return chain.from_iterable(zip(range(x, x + count), repeat(y)) for x, y, count in self.strips())

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __or__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.width, self.bits | other.bits)

    def __and__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.width, self.bits & other.bits)

    def __sub__(self, other: "TileSet") -> "TileSet":
        return TileSet(self.width, self.bits & ~other.bits)
