"""Points on and near segments, to the nearest thousandth of a tile."""

from math import isqrt

from counterturn_domain.grid.geometry import Segment

Point = tuple[int, int]
Line = tuple[float, float, float, float]
"""A segment whose ends need not be whole thousandths."""


def length(segment: Segment) -> int:
    return isqrt(_squared(segment))


def along(segment: Segment, distance: int) -> Point:
    """The point this far from the segment's start, toward its end and perhaps past it."""
    return _share(segment, distance, length(segment))


def progress(segment: Segment, point: Point) -> int:
    """How far along the segment a point lies, seen square on."""
    return _ahead(segment, point) // (length(segment) or 1)


def beside(segment: Segment, point: Point) -> int:
    """The point's distance from the segment's line, times the segment's length. The sign tells the side."""
    x1, y1, x2, y2 = segment
    return (x2 - x1) * (point[1] - y1) - (y2 - y1) * (point[0] - x1)


def nearest_on(segment: Segment, point: Point) -> Point:
    whole = _squared(segment)
    return _share(segment, min(max(_ahead(segment, point), 0), whole), whole)


def is_within(point: Point, segment: Segment, distance: int) -> bool:
    return _squared((*point, *nearest_on(segment, point))) <= distance**2


def contacts(line: Segment, other: Segment) -> list[Point]:
    """Where two segments that touch do so: one point, or the ends of the stretch that they share."""
    start, end = beside(other, line[:2]), beside(other, line[2:])
    if start != end:
        return [_share(line, start, start - end)]
    return sorted((line[:2], line[2:], other[:2], other[2:]))[1:3]


def piece_near(segment: Segment, other: Segment, distance: int) -> Line | None:
    """The piece of a segment that lies in the rectangle which reaches `distance` past another on every side."""
    size, first, last = length(other) + 1, 0.0, 1.0
    margin = distance * size
    for measure, most in ((beside, margin), (_ahead, _squared(other) + margin)):
        start, end = measure(other, segment[:2]), measure(other, segment[2:])
        if start != end:
            enters, leaves = sorted(((-margin - start) / (end - start), (most - start) / (end - start)))
            first, last = max(first, enters), min(last, leaves)
        elif not -margin <= start <= most:
            return None
    x, y, run, rise = *segment[:2], segment[2] - segment[0], segment[3] - segment[1]
    return (x + run * first, y + rise * first, x + run * last, y + rise * last) if first <= last else None


def _squared(segment: Segment) -> int:
    return _ahead(segment, segment[2:])


def _ahead(segment: Segment, point: Point) -> int:
    x1, y1, x2, y2 = segment
    return (x2 - x1) * (point[0] - x1) + (y2 - y1) * (point[1] - y1)


def _share(segment: Segment, part: int, whole: int) -> Point:
    x1, y1, x2, y2 = segment
    if whole == 0:
        return x1, y1
    return x1 + (2 * (x2 - x1) * part + whole) // (2 * whole), y1 + (2 * (y2 - y1) * part + whole) // (2 * whole)
