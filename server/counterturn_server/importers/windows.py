"""Fits an export's windows into its walls, so that each lets sight through and nobody slips past it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial
from math import dist

from counterturn_domain.grid.barriers import JAMB, SEAM
from counterturn_domain.grid.geometry import UNIT, Segment, Tile, tiles_under
from counterturn_domain.grid.points import Point, along, is_within, length, progress


def cut_for(windows: list[Segment], walls: list[Segment], size: Tile) -> Iterator[Segment]:
    """The walls, less what runs on under a window. Some editors leave that in, and it would stop sight."""
    by_tile = defaultdict[Tile, list[Segment]](list)
    for window in windows:
        for tile in _tiles_near(along(window, length(window) // 2)):
            by_tile[tile].append(window)
    for wall in walls:
        near = {window for tile in tiles_under(wall, size) for window in by_tile.get(tile, ())} if windows else ()
        under = (window for window in near if is_within(window[:2], wall, JAMB) and is_within(window[2:], wall, JAMB))
        gaps = sorted(sorted((progress(wall, end), end) for end in (window[:2], window[2:])) for window in under)
        done, start = 0, wall[:2]
        for (opens, first), (shuts, last) in gaps:
            if opens > done:
                yield *start, *first
            done, start = max((done, start), (shuts, last))
        if done < length(wall):
            yield *start, *wall[2:]


def flush_with(walls: list[Segment], windows: list[Segment]) -> Iterator[Segment]:
    """The windows, with each end that falls just short of a wall's end moved onto it."""
    corners = defaultdict[Tile, set[Point]](set)
    for x, y in (end for wall in walls for end in (wall[:2], wall[2:])):
        corners[x // UNIT, y // UNIT].add((x, y))

    def moved(end: Point) -> Point:
        near = (corner for tile in _tiles_near(end) for corner in corners.get(tile, ()) if dist(end, corner) <= SEAM)
        return min(sorted(near), key=partial(dist, end), default=end)

    for window in windows:
        yield (*moved(window[:2]), *moved(window[2:])) if length(window) > 2 * SEAM else window


def _tiles_near(point: Point) -> set[Tile]:
    return {((point[0] + x) // UNIT, (point[1] + y) // UNIT) for x in (-SEAM, SEAM) for y in (-SEAM, SEAM)}
