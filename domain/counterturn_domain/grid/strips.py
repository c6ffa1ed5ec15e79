"""Tiles as runs along rows, which is how many of them are stored and sent."""

import re
from collections.abc import Iterable

from counterturn_domain.grid.tile_sets import TileSet

Strip = tuple[int, int, int]
"""Tiles side by side in a row: the leftmost, and how many."""

_RUNS = re.compile("1+")


def strips_of(tiles: TileSet) -> tuple[Strip, ...]:
    """The fewest strips that hold these tiles, in reading order."""
    digits, width = f"{tiles.bits:b}"[::-1], tiles.width
    return tuple(
        (run.start() - first, y, run.end() - run.start())
        for y, first in enumerate(range(0, len(digits), width))
        for run in _RUNS.finditer(digits, first, first + width)
    )


def tiles_of(width: int, strips: Iterable[Strip]) -> TileSet:
    """The tiles of these strips, on a map of this width."""
    rows: dict[int, int] = {}
    for x, y, count in strips:
        rows[y] = rows.get(y, 0) | ((1 << count) - 1) << x
    return TileSet(width, sum(row << y * width for y, row in rows.items()))
