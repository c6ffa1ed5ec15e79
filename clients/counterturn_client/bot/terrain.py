"""Holds the bot's own model of the map. It only guides choices: every path that is sent is one of the server's."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import product
from typing import NamedTuple
from weakref import proxy

from counterturn_projections.wire.view import Door, Map, Segment, Tile

_AROUND = [(i, j) for i, j in product((0, -1, 1), repeat=2) if i or j]
_Barrier = tuple[Segment, Door | None]


class _Lines:
    """Lines by the cells that they lie on. A cell is the square between four tiles' centers, so a step lies in one."""

    def __init__(self, map_view: Map) -> None:
        self._unit, self._size = map_view.unit, (map_view.width, map_view.height)
        self._by_cell: dict[Tile, list[_Barrier]] = defaultdict(list)

    def add(self, line: Segment, door: Door | None) -> None:
        for cell in self._cells(line):
            self._by_cell[cell].append((line, door))

    def met_by(self, line: Segment) -> set[Door | None]:
        """The doors that a line meets, and None if it meets anything else."""
        near = {barrier for cell in self._cells(line) for barrier in self._by_cell.get(cell, ())}
        return {door for other, door in near if _meet(line, other)}

    def near_center(self, tile: Tile) -> set[_Barrier]:
        """All that a step from this tile could meet."""
        (x, y), on = tile, self._by_cell.get
        return {*on((x - 1, y - 1), ()), *on((x, y - 1), ()), *on((x - 1, y), ()), *on((x, y), ())}

    def _cells(self, line: Segment) -> Iterator[Tile]:
        """The map's cells that hold a point of a line, if only on their edge."""
        unit, half = self._unit, self._unit // 2
        x1, y1, x2, y2 = line if line[0] <= line[2] else (*line[2:], *line[:2])
        x1, y1, x2, y2 = x1 - half, y1 - half, x2 - half, y2 - half
        for x in range(max((x1 - 1) // unit, -1), min(x2 // unit, self._size[0]) + 1):
            top, bottom = y1, y2
            if x1 < x2:
                top = y1 + (y2 - y1) * (max(x1, x * unit) - x1) // (x2 - x1)
                bottom = y1 + (y2 - y1) * (min(x2, x * unit + unit) - x1) // (x2 - x1)
            if bottom < top:
                top, bottom = bottom, top
            for y in range(max((top - 1) // unit, -1), min(bottom // unit, self._size[1]) + 1):
                yield x, y


class WallIndex:
    """A wall index finds the walls and doors near a tile. Every door counts as open unless it is locked."""

    def __init__(self, map_view: Map, doors: tuple[Door, ...]) -> None:
        self._map = map_view
        self._difficult = frozenset(map_view.difficult)
        self._blocked = {*map_view.solid, *(door.at for door in doors if door.locked and door.span is None)}
        self._walls, self._windows = _Lines(map_view), _Lines(map_view)
        for wall in (*map_view.walls, *(line for tile in map_view.solid for line in self._diagonals(tile))):
            self._walls.add(wall, None)
        for door in doors:
            for line in (door.span,) if door.span else self._diagonals(door.at):
                self._walls.add(line, None if door.locked else door)
        for window in map_view.windows:
            self._windows.add(window, None)
        self.size = map_view.width, map_view.height
        # Bound methods would make a cycle, which only the collector could free.
        self.between = lru_cache(maxsize=1 << 16)(partial(WallIndex._between, proxy(self)))
        self.ways_into = lru_cache(maxsize=1 << 16)(partial(WallIndex._ways_into, proxy(self)))

    def _diagonals(self, tile: Tile) -> tuple[Segment, Segment]:
        """A tile's two diagonals. Any line through the tile meets one of them."""
        unit = self._map.unit
        x, y = tile[0] * unit, tile[1] * unit
        return (x, y, x + unit, y + unit), (x + unit, y, x, y + unit)

    def _line(self, a: Tile, b: Tile) -> Segment:
        x, y, far_x, far_y = (n * self._map.unit + self._map.unit // 2 for n in (*a, *b))
        return x, y, far_x, far_y

    def _between(self, a: Tile, b: Tile) -> tuple[bool, frozenset[Door]]:
        """Whether a wall is on the line between two tiles, and which doors are."""
        met = self._walls.met_by(self._line(a, b))
        return None in met, frozenset(filter(None, met))

    def _ways_into(self, tile: Tile, size: int) -> tuple[tuple[Tile, int], ...]:
        """The tiles from which a step leads here, with its feet."""
        feet = 5 if self._difficult.isdisjoint(covered(tile, size)) else 10
        x, y = tile
        around = [(x + i, y + j) for i, j in _AROUND]
        if size > 1 or not (0 < x < self._map.width - 1 and 0 < y < self._map.height - 1):
            return tuple([(start, feet) for start in around if self._can_step(start, tile, size)])
        # Nearly all of a search is this case, so it tests each line nearby against all eight steps at once.
        center, unit = self._line(tile, tile)[:2], self._map.unit
        walled, excused, glazed = 0, 0, 0
        for line, door in self._walls.near_center(tile):
            if door is None:
                walled |= _steps_meeting(line, center, unit)
            elif door.span:
                excused |= _steps_meeting(line, center, unit)
        for line, _ in self._windows.near_center(tile) if self._map.windows else ():
            glazed |= _steps_meeting(line, center, unit)
        barred, blocked = walled & ~excused | glazed, self._blocked
        return tuple([(it, feet) for n, it in enumerate(around) if not barred >> n & 1 and it not in blocked])

    def _can_step(self, start: Tile, end: Tile, size: int) -> bool:
        tiles, map_view = covered(start, size), self._map
        on_the_map = 0 <= start[0] <= map_view.width - size and 0 <= start[1] <= map_view.height - size
        if not on_the_map or not self._blocked.isdisjoint(tiles):
            return False
        if map_view.windows and self._windows.met_by(self._line(start, end)):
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


def _steps_meeting(line: Segment, center: tuple[int, int], unit: int) -> int:
    """A bit for each of the eight steps from a tile's center that meets a line."""
    x1, y1, x2, y2 = line[0] - center[0], line[1] - center[1], line[2] - center[0], line[3] - center[1]
    bits = 0
    for n, (i, j) in enumerate(_AROUND):
        if (i * y1 - j * x1) * (i * y2 - j * x2) <= 0 and _meet((0, 0, i * unit, j * unit), (x1, y1, x2, y2)):
            bits |= 1 << n
    return bits


def _meet(a: Segment, b: Segment) -> bool:
    (ax, ay, bx, by), (cx, cy, dx, dy) = a, b
    c_side, d_side = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax), (bx - ax) * (dy - ay) - (by - ay) * (dx - ax)
    a_side, b_side = (dx - cx) * (ay - cy) - (dy - cy) * (ax - cx), (dx - cx) * (by - cy) - (dy - cy) * (bx - cx)
    if c_side or d_side or a_side or b_side:
        return c_side * d_side <= 0 and a_side * b_side <= 0
    return not any(max(p[axis::2]) < min(q[axis::2]) for p, q in ((a, b), (b, a)) for axis in (0, 1))
