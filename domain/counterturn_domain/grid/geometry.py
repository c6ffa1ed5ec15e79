"""Tiles and segments."""

from collections.abc import Iterator

Tile = tuple[int, int]
Segment = tuple[int, int, int, int]

UNIT = 1_000
"""Segments are measured in thousandths of a tile."""

LONGEST_SIDE = 200

HEADINGS: tuple[Tile, ...] = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
"""In reading order."""


def heading(start: Tile, end: Tile) -> Tile:
    return _sign(end[0] - start[0]), _sign(end[1] - start[1])


def shifted(tile: Tile, by: Tile) -> Tile:
    return tile[0] + by[0], tile[1] + by[1]


def neighbors(tile: Tile) -> list[Tile]:
    return [shifted(tile, way) for way in HEADINGS]


def steps_between(a: Tile, b: Tile) -> int:
    return max(abs(a[0] - b[0]), abs(a[1] - b[1]))


def footprint(at: Tile, size: int) -> tuple[Tile, ...]:
    return (at,) if size == 1 else tuple((at[0] + x, at[1] + y) for y in range(size) for x in range(size))


def center_line(a: Tile, b: Tile) -> Segment:
    half = UNIT // 2
    return a[0] * UNIT + half, a[1] * UNIT + half, b[0] * UNIT + half, b[1] * UNIT + half


def outline(tile: Tile) -> tuple[Segment, ...]:
    left, top = tile[0] * UNIT, tile[1] * UNIT
    right, bottom = left + UNIT, top + UNIT
    return (
        (left, top, right, top),
        (right, top, right, bottom),
        (left, bottom, right, bottom),
        (left, top, left, bottom),
    )


def touch(a: Segment, b: Segment) -> bool:
    """Whether two segments share a point, ends included."""
    return _boxes_meet(a, b) and _straddles(a, b) and _straddles(b, a)


def tiles_under(segment: Segment, last: Tile = (LONGEST_SIDE, LONGEST_SIDE)) -> Iterator[Tile]:
    """Every tile from [0, 0] to `last` that holds a point of the segment, and perhaps a neighbor at a corner."""
    x1, y1, x2, y2 = segment
    if x1 > x2:
        x1, y1, x2, y2 = x2, y2, x1, y1
    for column in range(max(x1 // UNIT, 0), min(x2 // UNIT, last[0]) + 1):
        enters, leaves = y1, y2
        if x1 != x2:
            enters = y1 + (y2 - y1) * (max(x1, column * UNIT) - x1) // (x2 - x1)
            leaves = y1 + (y2 - y1) * (min(x2, (column + 1) * UNIT) - x1) // (x2 - x1)
        if enters > leaves:
            enters, leaves = leaves, enters
        for row in range(max(enters // UNIT, 0), min(leaves // UNIT, last[1]) + 1):
            yield column, row


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _boxes_meet(a: Segment, b: Segment) -> bool:
    return (
        min(a[0], a[2]) <= max(b[0], b[2])
        and min(b[0], b[2]) <= max(a[0], a[2])
        and min(a[1], a[3]) <= max(b[1], b[3])
        and min(b[1], b[3]) <= max(a[1], a[3])
    )


def _straddles(line: Segment, other: Segment) -> bool:
    x, y, run, rise = line[0], line[1], line[2] - line[0], line[3] - line[1]
    return (run * (other[1] - y) - rise * (other[0] - x)) * (run * (other[3] - y) - rise * (other[2] - x)) <= 0
