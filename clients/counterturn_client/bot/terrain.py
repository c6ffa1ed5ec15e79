"""Holds the bot's own model of the map. It only guides choices: every path that is sent is one of the server's."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from counterturn_projections.wire.view import Door, Map, Segment, Tile


class WallIndex:
    """A wall index finds the walls and doors near a tile. Every door counts as open unless it is locked."""

    def __init__(self, map_view: Map, doors: tuple[Door, ...]) -> None:
        self._map = map_view
        self._difficult = frozenset(map_view.difficult)
        self._blocked = {*map_view.solid, *(door.at for door in doors if door.locked and door.span is None)}
        self._near: dict[Tile, list[tuple[Segment, Door | None]]] = defaultdict(list)
        for wall in (*map_view.walls, *(line for tile in map_view.solid for line in self._diagonals(tile))):
            self._add_barrier(wall, None)
        for door in doors:
            for line in (door.span,) if door.span else self._diagonals(door.at):
                self._add_barrier(line, None if door.locked else door)
        self._windows: dict[Tile, list[Segment]] = defaultdict(list)
        for window in map_view.windows:
            for tile in self._around(window):
                self._windows[tile].append(window)
        self.between = lru_cache(maxsize=1 << 16)(self._between)
        self.ways_into = lru_cache(maxsize=1 << 16)(self._ways_into)

    def _diagonals(self, tile: Tile) -> tuple[Segment, Segment]:
        """A tile's two diagonals. Any line through the tile meets one of them."""
        unit = self._map.unit
        x, y = tile[0] * unit, tile[1] * unit
        return (x, y, x + unit, y + unit), (x + unit, y, x, y + unit)

    def _add_barrier(self, line: Segment, door: Door | None) -> None:
        for tile in self._around(line):
            self._near[tile].append((line, door))

    def _around(self, line: Segment) -> set[Tile]:
        return {(x + i, y + j) for x, y in self._samples(line) for i in (-1, 0, 1) for j in (-1, 0, 1)}

    def _line(self, a: Tile, b: Tile) -> Segment:
        x, y, far_x, far_y = (n * self._map.unit + self._map.unit // 2 for n in (*a, *b))
        return x, y, far_x, far_y

    def _samples(self, line: Segment) -> Iterator[Tile]:
        """The tiles under points of a line that are at most a tile apart."""
        (x, y, far_x, far_y), unit = line, self._map.unit
        count = max(abs(far_x - x), abs(far_y - y)) // unit + 1
        for n in range(count + 1):
            yield (x + (far_x - x) * n // count) // unit, (y + (far_y - y) * n // count) // unit

    def _between(self, a: Tile, b: Tile) -> tuple[bool, frozenset[Door]]:
        """Whether a wall is on the line between two tiles, and which doors are."""
        line = self._line(a, b)
        near = {barrier for tile in set(self._samples(line)) for barrier in self._near.get(tile, ())}
        met = {door for barrier, door in near if _meet(line, barrier)}
        return None in met, frozenset(filter(None, met))

    def _ways_into(self, tile: Tile, size: int) -> tuple[tuple[Tile, int], ...]:
        """The tiles from which a step leads here, with its feet."""
        feet = 5 if self._difficult.isdisjoint(covered(tile, size)) else 10
        around = ((tile[0] + i, tile[1] + j) for i, j in product((0, -1, 1), repeat=2) if i or j)
        return tuple((start, feet) for start in around if self._can_step(start, tile, size))

    def _can_step(self, start: Tile, end: Tile, size: int) -> bool:
        tiles, map_view = covered(start, size), self._map
        on_the_map = 0 <= start[0] <= map_view.width - size and 0 <= start[1] <= map_view.height - size
        if not on_the_map or not self._blocked.isdisjoint(tiles):
            return False
        if any(_meet(self._line(start, end), window) for window in self._windows.get(start, ())):
            return False
        # A large creature may head for a tile that it would not fit on: only where it stands must there be room.
        lines = [self.between(start, tile) for tile in (end, *tiles[1:])]
        return all(not walled or any(door.span for door in doors) for walled, doors in lines)


class Terrain(NamedTuple):
    """Terrain is a map's walls, with the doors that are closed now."""

    walls: WallIndex
    closed: frozenset[Tile]

    def in_sight(self, eye: Tile, other: Tile, size: int = 1, own_size: int = 1) -> bool:
        lines = (self.walls.between(a, b) for a in covered(eye, own_size) for b in covered(other, size))
        return any(not walled and self.closed.isdisjoint(door.at for door in doors) for walled, doors in lines)


def covered(at: Tile, size: int) -> list[Tile]:
    return [at] if size == 1 else [(at[0] + i, at[1] + j) for i, j in product(range(size), repeat=2)]


def _meet(a: Segment, b: Segment) -> bool:
    def side(line: Segment, x: int, y: int) -> int:
        return (line[2] - line[0]) * (y - line[1]) - (line[3] - line[1]) * (x - line[0])

    if any(max(p[axis::2]) < min(q[axis::2]) for p, q in ((a, b), (b, a)) for axis in (0, 1)):
        return False
    return all(side(p, *q[:2]) * side(p, *q[2:]) <= 0 for p, q in ((a, b), (b, a)))
