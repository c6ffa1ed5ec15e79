"""Joining wall segments, cutting them, and turning a door into wall."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from math import dist, gcd

from msgspec.structs import replace

from counterturn_domain.grid.barriers import JAMB
from counterturn_domain.grid.floor_plan import FloorPlan
from counterturn_domain.grid.geometry import Segment, Tile
from counterturn_domain.grid.points import Point, along, beside, is_within, length, progress

_FRAME = 3 * JAMB
"""How far from a door's end the wall that it hangs in may end."""
_ROUNDING = 2


def in_plain_order(plan: FloorPlan) -> FloorPlan:
    """The same map with its solid tiles in reading order, and its walls merged."""
    return replace(plan, solid=tuple(sorted(plan.solid, key=lambda tile: tile[::-1])), walls=_merged(plan.walls))


def _merged(walls: Iterable[Segment]) -> tuple[Segment, ...]:
    """The same walls in the fewest segments, sorted. Nothing in them tells how they were drawn."""
    lines = defaultdict[tuple[int, int, int], list[tuple[Point, Point]]](list)
    for wall in walls:
        start, end = sorted((wall[:2], wall[2:]))
        divisor = gcd(end[0] - start[0], end[1] - start[1]) or 1
        run, rise = (end[0] - start[0]) // divisor, (end[1] - start[1]) // divisor
        lines[run, rise, run * start[1] - rise * start[0]].append((start, end))
    found: list[Segment] = []
    for pieces in lines.values():
        (first, last), *rest = sorted(pieces)
        for start, end in rest:
            if start > last:
                found.append((*first, *last))
                first = start
            last = max(last, end)
        found.append((*first, *last))
    return tuple(sorted(found))


def after_cuts(walls: Iterable[Segment], cuts: Iterable[Segment]) -> list[Segment]:
    """What is left of these walls without the stretches that run along any of the cuts."""
    boxes = [(*_extent(cut, JAMB), cut) for cut in cuts]
    left = []
    for wall in walls:
        pieces, (x1, y1, x2, y2) = [wall], _extent(wall)
        for cut in [cut for a, b, c, d, cut in boxes if a <= x2 and x1 <= c and b <= y2 and y1 <= d]:
            pieces = [rest for piece in pieces for rest in left_after_cutting(piece, cut)]
        left += pieces
    return left


def _extent(segment: Segment, margin: int = 0) -> Segment:
    """The left, top, right and bottom of the box around a segment."""
    (left, right), (top, bottom) = sorted(segment[::2]), sorted(segment[1::2])
    return left - margin, top - margin, right + margin, bottom + margin


def left_after_cutting(wall: Segment, cut: Segment) -> tuple[Segment, ...]:
    """What is left of a wall without the stretch that runs along `cut`."""
    first, last = sorted((progress(wall, cut[:2]), progress(wall, cut[2:])))
    size = length(wall)
    first, last = max(first, 0), min(last, size)
    ends = along(wall, first), along(wall, last)
    if last - first < min(JAMB, size) or not all(is_within(end, cut, JAMB) for end in ends):
        return (wall,)
    pieces = (*wall[:2], *ends[0]), (*ends[1], *wall[2:])
    return tuple([piece for piece in pieces if length(piece) > _ROUNDING])


def walled_up(plan: FloorPlan, doors: Collection[Tile]) -> FloorPlan:
    """The map with plain wall in place of these doors."""
    gone = [door for door in plan.doors if door.at in doors]
    filled, walls = {door.at for door in gone if door.span is None}, list(plan.walls)
    for door in gone:
        if door.span:
            walls = _with_wall_at(walls, door.span)
    return replace(
        plan,
        solid=(*plan.solid, *sorted(filled - plan.solid_tiles)),
        difficult=tuple([tile for tile in plan.difficult if tile not in filled]),
        walls=tuple(walls),
        doors=tuple([door for door in plan.doors if door.at not in doors]),
    )


def _with_wall_at(walls: list[Segment], span: Segment) -> list[Segment]:
    """The walls with one more across a doorway, which meets its frame and is one segment with any in line with it."""
    near = [wall for wall in walls if is_within(span[:2], wall, _FRAME) or is_within(span[2:], wall, _FRAME)]
    if any(is_within(span[:2], wall, JAMB) and is_within(span[2:], wall, JAMB) for wall in near):
        return walls
    corners = [end for wall in near for end in (wall[:2], wall[2:])]
    new = (*_snapped(span[:2], corners), *_snapped(span[2:], corners))
    kept = list(walls)
    for wall in near:
        if longer := next(_in_one(new, wall), None):
            new = longer
            kept.remove(wall)
    return [*kept, new]


def _snapped(end: Point, corners: list[Point]) -> Point:
    return min((it for it in corners if dist(it, end) <= _FRAME), key=lambda it: dist(it, end), default=end)


def _in_one(a: Segment, b: Segment) -> Iterator[Segment]:
    """The one segment that two make, if they meet and lie in line."""
    ends = sorted((a[:2], a[2:], b[:2], b[2:]), key=lambda end: progress(a, end))
    whole = (*ends[0], *ends[-1])
    meet = length(whole) <= length(a) + length(b) + _ROUNDING
    if meet and all(abs(beside(whole, end)) <= _ROUNDING * length(whole) for end in ends):
        yield whole
