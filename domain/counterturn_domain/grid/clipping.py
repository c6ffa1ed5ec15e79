"""Cuts segments and polygons to one tile, and joins the pieces of a line again."""

from collections.abc import Iterable, Iterator, Sequence
from math import gcd

from counterturn_domain.grid.barriers import HAIR
from counterturn_domain.grid.geometry import UNIT, Segment, Tile
from counterturn_domain.grid.points import Point, beside

Polygon = tuple[Point, ...]
Piece = tuple[Segment, Segment]
"""A whole segment, and a part of it."""


def segment_on(tile: Tile, segment: Segment) -> Segment | None:
    """The part of a segment that lies on a tile or along its edge, if that is more than a point."""
    ends = _cut(tile, (segment[:2], segment[2:]))
    return (*min(ends), *max(ends)) if len(set(ends)) > 1 else None


def polygon_on(tile: Tile, polygon: Sequence[Point]) -> Polygon:
    """The part of a polygon that lies on a tile, with no needless corner. It is empty if that part has no area."""
    corners, count = _cut(tile, polygon), 0
    while len(corners) != count:
        count = len(corners)
        for place in reversed(range(count)):
            if len(corners) > 2 and _in_line(corners[place - 1], corners[place], corners[(place + 1) % len(corners)]):
                del corners[place]
    if count < 3:
        return ()
    first = corners.index(min(corners))
    return (*corners[first:], *corners[:first])


def _in_line(before: Point, corner: Point, after: Point) -> bool:
    """Whether a corner is within rounding of the line through its neighbors."""
    return abs(beside((*before, *after), corner)) <= abs(after[0] - before[0]) + abs(after[1] - before[1])


def _cut(tile: Tile, polygon: Sequence[Point]) -> list[Point]:
    corners = list(polygon)
    for axis, edge, inward in ((0, 0, 1), (0, 1, -1), (1, 0, 1), (1, 1, -1)):
        bound, kept = (tile[axis] + edge) * UNIT, list[Point]()
        for start, end in zip(corners[-1:] + corners, corners, strict=False):
            was, now = (start[axis] - bound) * inward, (end[axis] - bound) * inward
            if was * now < 0:
                other = round((start[1 - axis] * now - end[1 - axis] * was) / (now - was))
                kept.append((other, bound) if axis else (bound, other))
            if now >= 0:
                kept.append(end)
        corners = kept
    return corners


def joined(pieces: Iterable[Piece]) -> Iterator[Piece]:
    """Makes one piece of those that meet along one line, so that nothing tells where one segment of it ended."""
    lines: dict[tuple[int, int, int], list[tuple[int, int, Point, Point, Segment]]] = {}
    for whole, part in pieces:
        line = _line(whole)
        axis = abs(line[1]) > abs(line[0])
        start, end = (part[:2], part[2:]) if part[axis] < part[2 + axis] else (part[2:], part[:2])
        lines.setdefault(line, []).append((start[axis], end[axis], start, end, whole))
    for parts in lines.values():
        parts.sort()
        _, reach, first, last, whole = parts[0]
        for begins, ends, start, end, _ in parts[1:]:
            if begins > reach + HAIR:
                yield whole, (*first, *last)
                reach, first, last = ends, start, end
            elif ends > reach:
                reach, last = ends, end
        yield whole, (*first, *last)


def _line(segment: Segment) -> tuple[int, int, int]:
    """The line that a segment lies on, as its least run and rise and its offset."""
    (x, y), (x2, y2) = sorted((segment[:2], segment[2:]))
    scale = gcd(x2 - x, y2 - y) or 1
    run, rise = (x2 - x) // scale, (y2 - y) // scale
    return run, rise, run * y - rise * x
