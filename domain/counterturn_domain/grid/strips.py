"""Tiles as runs along rows, which is how many of them are stored and sent."""

from collections.abc import Iterable

from counterturn_domain.grid.tile_sets import TileSet

Strip = tuple[int, int, int]
"""Tiles side by side in a row: the leftmost, and how many."""


def strips_of(tiles: TileSet) -> tuple[Strip, ...]:
    """The fewest strips that hold these tiles, in reading order."""
    return tuple(tiles.strips())


def tiles_of(width: int, strips: Iterable[Strip]) -> TileSet:
    """The tiles of these strips, on a map of this width."""
    rows: dict[int, int] = {}
    for x, y, count in strips:
        rows[y] = rows.get(y, 0) | ((1 << count) - 1) << x
    return TileSet(width, sum(row << y * width for y, row in rows.items()))
