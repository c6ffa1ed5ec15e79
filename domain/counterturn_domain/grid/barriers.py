"""What stands between two tiles: walls, doors, and the jambs that an open door excuses (G2, G6).

A line that touches a wall right beside a door passes while that door is open, if it could as well have bent through
the opening. So no jamb blocks a doorway, and none lets anybody into the rock or the room beside it.
"""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Mapping
from itertools import product

from counterturn_domain.grid.geometry import UNIT, Segment, Tile, center_line, neighbors, tiles_under, touch
from counterturn_domain.grid.points import (
    Line,
    Point,
    along,
    beside,
    contacts,
    is_within,
    length,
    nearest_on,
    piece_near,
    progress,
)

JAMB = UNIT // 20
"""How much of a wall, next to a door, is its jamb."""

WIDEST_JAMB = 3 * UNIT // 4
"""A door that no step would lead through gets wider jambs, until one does."""

SEAM = UNIT // 10
"""A gap this narrow between a door and its frame shuts with the door."""

BEND = 3 * UNIT // 2
"""How far before and after a jamb a line may bend. It is longer than any step."""

HAIR = 3
"""More than rounding can move a point."""

Barrier = tuple[Segment, Tile | None]
"""A segment, and the door that it belongs to, if any."""

Crossing = frozenset[frozenset[Tile]] | None
"""None if a wall is on the line. Otherwise the line is clear while one door of each of these sets is open."""

_UNBARRED: Crossing = frozenset()

Jambs = Callable[[Point], Iterable[tuple[Tile, int]]]
"""The doors that may have a jamb at a point, each with the width of its jambs."""


class Barriers:
    """An index of a map's walls and doors, which says what a line between two tiles has to cross."""

    def __init__(self, size: Tile, barriers: Iterable[Barrier], spans: Mapping[Tile, Segment]) -> None:
        self._size, self._spans = size, spans
        self._by_tile: dict[Tile, list[Barrier]] = defaultdict(list)
        self._doors_around: dict[Tile, list[Tile]] = defaultdict(list)
        self._jamb_widths: dict[Tile, int | None] = {}
        self._jambs: dict[Segment, list[tuple[Tile, Line]]] = {}
        self._add(barriers)
        self._add([(seam, door) for door, span in spans.items() for seam in self._seams(span)])
        for door, span in spans.items():
            for tile in self._around(span):
                self._doors_around[tile].append(door)
        self._by_doors = {segment for tile in self._doors_around for segment, _ in self._by_tile.get(tile, ())}
        """No other segment can be a jamb."""
        self._latest_wall: Segment | None = None
        """Lines are asked for in fans, so the wall that stopped one is likely to stop the next."""

    def crossing(self, a: Tile, b: Tile) -> Crossing:
        return self._crossing(a, b, self._jambs_at) if self._by_tile else _UNBARRED

    def stop(self, line: Segment, closed: Container[Tile]) -> bool:
        """Whether a wall, or one of these doors, touches a line that need not run between the middles of tiles."""
        return any(door is None or door in closed for _, door in self._touched(line))

    def on(self, tiles: Iterable[Tile]) -> set[Barrier]:
        """The barriers that have a point on any of these tiles."""
        return set[Barrier]().union(*filter(None, map(self._by_tile.get, tiles))) if self._by_tile else set()

    def jambs_of(self, segment: Segment) -> list[tuple[Tile, Line]]:
        """Each door that may excuse a line for touching a segment, and a piece that holds every such touch."""
        if segment not in self._by_doors:
            return []
        if segment not in self._jambs:
            doors = {door for tile in tiles_under(segment, self._size) for door in self._doors_around.get(tile, ())}
            reaches = ((door, (self.jamb_width(door) or JAMB) + 2 * HAIR) for door in doors)
            pieces = ((door, piece_near(segment, self._spans[door], reach)) for door, reach in reaches)
            self._jambs[segment] = [(door, piece) for door, piece in pieces if piece]
        return self._jambs[segment]

    def jamb_width(self, door: Tile) -> int | None:
        """The least that lets a step through this door alone, or None if it leads nowhere."""
        if door not in self._jamb_widths:
            widths = range(JAMB, WIDEST_JAMB + 1, JAMB)
            self._jamb_widths[door] = next((width for width in widths if self._walkable(door, width)), None)
        return self._jamb_widths[door]

    def _add(self, barriers: Iterable[Barrier]) -> None:
        for barrier in barriers:
            for tile in tiles_under(barrier[0], self._size):
                self._by_tile[tile].append(barrier)

    def _around(self, span: Segment) -> set[Tile]:
        return {near for tile in tiles_under(span, self._size) for near in (tile, *neighbors(tile))}

    def _seams(self, span: Segment) -> Iterator[Segment]:
        for x, y in (span[:2], span[2:]):
            tiles = {((x + i) // UNIT, (y + j) // UNIT) for i in (-SEAM, SEAM) for j in (-SEAM, SEAM)}
            for frame in {segment for tile in tiles for segment, _ in self._by_tile.get(tile, ())}:
                if is_within((x, y), frame, SEAM) and not touch(span, frame):
                    seam = (x, y, *nearest_on(frame, (x, y)))
                    yield (x, y, *along(seam, length(seam) + HAIR))

    def _touched(self, line: Segment) -> Iterator[Barrier]:
        for barriers in filter(None, map(self._by_tile.get, tiles_under(line))):
            for barrier in barriers:
                if touch(line, barrier[0]):
                    yield barrier

    def _jambs_at(self, point: Point) -> Iterator[tuple[Tile, int]]:
        for door in self._doors_around.get((point[0] // UNIT, point[1] // UNIT), ()):
            if is_within(point, self._spans[door], WIDEST_JAMB):
                yield door, self.jamb_width(door) or JAMB

    def _crossing(self, a: Tile, b: Tile, jambs: Jambs) -> Crossing:
        line = center_line(a, b) if a < b else center_line(b, a)
        if (wall := self._latest_wall) and touch(line, wall):
            return None
        gates = set()
        for segment, owner in self._touched(line):
            if owner is None and segment not in self._by_doors:
                self._latest_wall = segment
                return None
            points = contacts(line, segment)
            gate = set() if owner is None else {owner}
            for door, width in jambs(points[0]):
                # The other leaf of a double door is a jamb only to one that is too narrow without it.
                if door != owner and (owner is None or width > JAMB) and self._excuses(door, width, line, points):
                    gate.add(door)
            if not gate:
                return None
            gates.add(frozenset(gate))
        return frozenset(gates) if gates else _UNBARRED

    def _excuses(self, door: Tile, width: int, line: Segment, points: list[Point]) -> bool:
        span = self._spans[door]
        if not all(is_within(point, span, width) for point in points):
            return False
        margin = min(length(span) // 2, UNIT // 4)
        opening = along(span, min(max(progress(span, points[0]), margin), length(span) - margin))
        here = progress(line, points[0])
        before = along(line, here - BEND) if here > BEND else line[:2]
        after = along(line, here + BEND) if here + BEND < length(line) else line[2:]
        return all(
            (is_within(end, span, width) and self._is_on_frame(end, span)) or self._reaches(end, opening, door)
            for end in (before, after)
        )

    def _is_on_frame(self, point: Point, span: Segment) -> bool:
        nearby = self._by_tile.get((point[0] // UNIT, point[1] // UNIT), ())
        in_line = abs(beside(span, point)) <= JAMB * length(span)
        return in_line and any(is_within(point, segment, HAIR) for segment, _ in nearby)

    def _reaches(self, start: Point, opening: Point, door: Tile) -> bool:
        """Some editors do not cut the wall under a door, so what lies in the opening itself is no obstacle."""
        leg = (*start, *opening)
        return all(
            owner == door or all(is_within(point, (*opening, *opening), JAMB) for point in contacts(leg, segment))
            for segment, owner in self._touched(leg)
        )

    def _walkable(self, door: Tile, width: int) -> bool:
        span = self._spans[door]
        tiles = {(x, y) for x, y in self._around(span) if 0 <= x < self._size[0] and 0 <= y < self._size[1]}
        side = {tile: beside(span, center_line(tile, tile)[:2]) for tile in tiles}

        def through(a: Tile, b: Tile) -> bool:
            gates = self._crossing(a, b, lambda _: ((door, width),))
            return bool(gates) and all(door in gate for gate in gates or ())

        for tile in sorted(tiles):
            others = [other for other in neighbors(tile) if other in tiles]
            if through(tile, tile):  # Its center is in the doorway, so it takes a step in and a step out.
                sides = [side[other] for other in others if through(tile, other) and not through(other, other)]
                if any(one * other < 0 for one, other in product(sides, sides)):
                    return True
            else:
                across = (to for to in others if side[tile] <= 0 <= side[to] and side[tile] != side[to])
                if any(through(tile, to) and not through(to, to) for to in across):
                    return True
        return False
