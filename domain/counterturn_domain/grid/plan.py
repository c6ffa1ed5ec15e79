"""The part of a map that never changes, and what stands between two of its tiles."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache, partial

from counterturn_domain.grid.geometry import UNIT, Segment, Tile, center_line, outline, tiles_under, touch
from counterturn_domain.values import Value

JAMB = UNIT // 20
"""How much of a wall, next to a free-standing door, opens with it (G6)."""

Barrier = tuple[Segment, Tile | None]
"""A segment, and the door that it belongs to, if any."""

Crossing = frozenset[Tile] | None
"""The doors on a line, or None if a wall is."""


class Door(Value):
    at: Tile
    """Names the door. Without a `span`, it fills this tile."""
    span: Segment | None = None


class Plan(Value, dict=True):
    width: int
    height: int
    solid: tuple[Tile, ...] = ()
    difficult: tuple[Tile, ...] = ()
    walls: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()

    def holds(self, tile: Tile) -> bool:
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.height

    @cached_property
    def solid_tiles(self) -> frozenset[Tile]:
        return frozenset(self.solid)

    @cached_property
    def difficult_tiles(self) -> frozenset[Tile]:
        return frozenset(self.difficult)

    @cached_property
    def doors_by_tile(self) -> dict[Tile, Door]:
        return {door.at: door for door in self.doors}

    @cached_property
    def crossing(self) -> Callable[[Tile, Tile], Crossing]:
        """Remembers doors rather than an answer, so that a door that moves outdates nothing."""
        by_tile: dict[Tile, list[Barrier]] = defaultdict(list)
        for barrier in self._barriers():
            for tile in tiles_under(barrier[0]):
                by_tile[tile].append(barrier)
        return lru_cache(maxsize=1 << 16)(partial(_crossing, dict(by_tile)))

    def _barriers(self) -> Iterator[Barrier]:
        for tile in self.solid:
            yield from ((side, None) for side in outline(tile))
        hinges: dict[Tile, list[tuple[Tile, Tile]]] = defaultdict(list)
        for door in self.doors:
            yield from ((side, door.at) for side in ((door.span,) if door.span else outline(door.at)))
            for x, y in (door.span[:2], door.span[2:]) if door.span else ():
                for near in {((x + i) // UNIT, (y + j) // UNIT) for i in (-JAMB, JAMB) for j in (-JAMB, JAMB)}:
                    hinges[near].append(((x, y), door.at))
        for wall in self.walls:
            yield from _with_jambs(wall, hinges)


def _with_jambs(wall: Segment, hinges: dict[Tile, list[tuple[Tile, Tile]]]) -> Iterator[Barrier]:
    """Hands each end of a wall that meets a door over to that door."""
    start, end = wall[:2], wall[2:]
    for _ in range(2):
        nearby = hinges.get((start[0] // UNIT, start[1] // UNIT), ())
        door = next((door for hinge, door in nearby if math.dist(hinge, start) <= JAMB), None)
        if door is not None:
            length = math.isqrt((end[0] - start[0]) ** 2 + (end[1] - start[1]) ** 2)
            if length <= JAMB:
                yield (*start, *end), door
                return
            cut = start[0] + (end[0] - start[0]) * JAMB // length, start[1] + (end[1] - start[1]) * JAMB // length
            yield (*start, *cut), door
            start = cut
        start, end = end, start
    yield (*start, *end), None


def _crossing(by_tile: dict[Tile, list[Barrier]], a: Tile, b: Tile) -> Crossing:
    line = center_line(a, b)
    doors = set()
    for tile in tiles_under(line):
        for segment, door in by_tile.get(tile, ()):
            if touch(line, segment):
                if door is None:
                    return None
                doors.add(door)
    return frozenset(doors)
