"""A quarter of the view from a tile, and the directions in it that are still open.

A quadrant has the eye at its origin. *Depth* runs straight ahead, *offset* runs across, and a direction is a *slope*,
from -1 to 1. A slope is one division of whole numbers, so equal ones are equal floats on every machine.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import repeat
from math import ceil, floor, inf, nextafter

from counterturn_domain.grid.geometry import UNIT, Tile, center_line
from counterturn_domain.grid.points import Line

Slopes = tuple[float, float]
"""The least and the greatest of a range of slopes, which both belong to it."""


class Quadrant:
    """The quarter of a map that lies ahead of an eye along one axis, up to `steps` tiles away."""

    def __init__(self, size: Tile, eye: Tile, axis: int, sign: int, steps: int) -> None:
        self.axis, self.sign, self._eye = axis, sign, eye
        self._origin = center_line(eye, eye)[:2]
        self.deepest = min(steps, size[axis] - 1 - eye[axis] if sign > 0 else eye[axis])
        self.offsets = -eye[1 - axis], size[1 - axis] - 1 - eye[1 - axis]
        """The least and the greatest offset of a tile on the map."""

    def tile(self, depth: int, offset: int) -> Tile:
        x, y = self._eye
        return (x + offset, y + self.sign * depth) if self.axis else (x + self.sign * depth, y + offset)

    def point(self, depth: float, offset: float) -> tuple[int, int]:
        (x, y), ahead, across = self._origin, self.sign * round(depth), round(offset)
        return (x + across, y + ahead) if self.axis else (x + ahead, y + across)

    def turned(self, line: Line) -> Line:
        """A line of the map as the depth and offset of its nearer end, and of its further one."""
        (x, y), sign = self._origin, self.sign
        if self.axis:
            a, b, c, d = sign * (line[1] - y), line[0] - x, sign * (line[3] - y), line[2] - x
        else:
            a, b, c, d = sign * (line[0] - x), line[1] - y, sign * (line[2] - x), line[3] - y
        return (a, b, c, d) if a <= c else (c, d, a, b)

    def tiles_crossed(self, depth: int, fan: "Fan") -> list[Tile]:
        """The tiles at one depth that an open direction passes over, with those just off the map."""
        near, far = max(depth - 0.5, 0), depth + 0.5
        done, last = self.offsets[0] - 2, self.offsets[1] + 1
        ahead, across = self._eye[self.axis] + self.sign * depth, self._eye[1 - self.axis]
        tiles: list[Tile] = []
        for low, high in fan:
            start = max(floor(low * (far if low < 0 else near) + 0.499), done + 1)
            done = max(done, min(floor(high * (far if high > 0 else near) + 0.501), last))
            row = range(across + start, across + done + 1)
            tiles += zip(row, repeat(ahead)) if self.axis else zip(repeat(ahead), row)
        return tiles

    def centers(self, depth: int, slopes: Slopes) -> range:
        """The offsets of the map's tiles at one depth whose centers lie in a range of slopes."""
        low, high = slopes
        first, last = ceil(low * depth - 1e-6), floor(high * depth + 1e-6)
        first, last = first + (first / depth < low), last - (last / depth > high)
        return range(max(first, self.offsets[0]), min(last, self.offsets[1]) + 1)


def quadrants(size: Tile, eye: Tile, steps: int) -> list[Quadrant]:
    """East, south, west and north."""
    return [Quadrant(size, eye, axis, sign, steps) for sign in (1, -1) for axis in (0, 1)]


def shadow(line: Line, depth: float = inf) -> Slopes | None:
    """The directions that touch a turned line within `depth` tiles, if any can."""
    near, near_offset, far, far_offset = line
    limit, run, rise = depth * UNIT, far - near, far_offset - near_offset
    if far < 0 or near > limit:
        return None
    beside = near_offset * run - rise * near if run else near_offset * far_offset
    if near <= 0 and (beside == 0 if run else beside <= 0):
        return -inf, inf  # It runs through the eye.
    if far == 0:
        return None
    one = near_offset / near if near > 0 else inf if beside > 0 else -inf
    other = far_offset / far if far <= limit else (beside + rise * limit) / (run * limit)
    return (one, other) if one < other else (other, one)


class Fan:
    """Ranges of slopes, in order. It begins as the whole of a quadrant."""

    def __init__(self) -> None:
        self._lows, self._highs = [-1.0], [1.0]

    def __iter__(self) -> Iterator[Slopes]:
        return zip(self._lows, self._highs, strict=True)

    def __bool__(self) -> bool:
        return bool(self._lows)

    def copy(self) -> "Fan":
        fan = Fan()
        fan._lows, fan._highs = self._lows.copy(), self._highs.copy()
        return fan

    def remove(self, low: float, high: float) -> None:
        lows, highs = self._lows, self._highs
        first, end = bisect_left(highs, low), bisect_right(lows, high)
        if first < end and low <= high:
            least, greatest = lows[first], highs[end - 1]
            del lows[first:end], highs[first:end]
            if high < greatest:
                lows.insert(first, nextafter(high, inf))
                highs.insert(first, greatest)
            if least < low:
                lows.insert(first, least)
                highs.insert(first, nextafter(low, -inf))
