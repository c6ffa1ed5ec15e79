"""Tiles and segments."""

from collections.abc import Iterator

Tile = tuple[int, int]
Segment = tuple[int, int, int, int]

NOWHERE: Tile = (-1, -1)
"""Stands for a tile that was not given, as none is in an encounter with no map."""

UNIT = 1_000
"""Segments are measured in thousandths of a tile."""

LONGEST_SIDE = 200

HEADINGS: tuple[Tile, ...] = ((-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1))
"""The eight directions of a step, in reading order."""


def heading(start: Tile, end: Tile) -> Tile:
    return _sign(end[0] - start[0]), _sign(end[1] - start[1])


def shifted(tile: Tile, by: Tile) -> Tile:
    return tile[0] + by[0], tile[1] + by[1]


def neighbors(tile: Tile) -> list[Tile]:
    x, y = tile
    return [(x + across, y + down) for across, down in HEADINGS]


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
    ax, ay, bx, by = a
    cx, cy, dx, dy = b
    run, rise = bx - ax, by - ay
    c_beside, d_beside = run * (cy - ay) - rise * (cx - ax), run * (dy - ay) - rise * (dx - ax)
    if c_beside * d_beside > 0:
        return False
    if not (c_beside or d_beside) and not _boxes_meet(a, b):  # They lie on one line, or `a` is a point.
        return False
    run, rise = dx - cx, dy - cy
    return (run * (ay - cy) - rise * (ax - cx)) * (run * (by - cy) - rise * (bx - cx)) <= 0


def tiles_under(segment: Segment, last: Tile = (LONGEST_SIDE, LONGEST_SIDE)) -> Iterator[Tile]:
    """Every tile from [0, 0] to `last` that holds a point of the segment, and perhaps a neighbor at a corner."""
    x1, y1, x2, y2 = segment
    if x1 > x2:
        x1, y1, x2, y2 = x2, y2, x1, y1
    run, rise, (last_column, last_row) = x2 - x1, y2 - y1, last
    first_column = max(x1 // UNIT, 0)
    enters = (y1 + rise * (max(x1, first_column * UNIT) - x1) // run if run else y1) // UNIT
    for column in range(first_column, min(x2 // UNIT, last_column) + 1):
        edge = (column + 1) * UNIT
        leaves = (y1 + rise * (edge - x1) // run if edge < x2 else y2) // UNIT
        row, bottom = (enters, leaves) if enters < leaves else (leaves, enters)
        if row < 0:
            row = 0
        while row <= bottom and row <= last_row:
            yield column, row
            row += 1
        enters = leaves


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _boxes_meet(a: Segment, b: Segment) -> bool:
    return (
        min(a[0], a[2]) <= max(b[0], b[2])
        and min(b[0], b[2]) <= max(a[0], a[2])
        and min(a[1], a[3]) <= max(b[1], b[3])
        and min(b[1], b[3]) <= max(a[1], a[3])
    )
