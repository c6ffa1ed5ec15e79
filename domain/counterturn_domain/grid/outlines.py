"""The shape of what is seen from a tile, and the stretches of walls, doors and windows that bound it or lie in it.

This is for drawing and remembering a map. Rules ask `tiles_seen`, which also lets a line graze an open door's jamb.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter
from typing import Literal, NamedTuple

from counterturn_domain.grid.barriers import Barrier
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.geometry import LONGEST_SIDE, UNIT, Segment, Tile, outline
from counterturn_domain.grid.points import Line, Point
from counterturn_domain.grid.quadrants import Fan, Quadrant, quadrants, shadow

Kind = Literal["wall", "solid", "door", "window"]
_Source = tuple[Kind, Segment, Tile | None]

_TOLERANCE = 1e-12
"""Slopes and nearnesses that differ by less than this differ only by rounding."""


class Stretch(NamedTuple):
    """The `part` that is seen of a `whole` segment."""

    kind: Kind
    whole: Segment
    part: Segment
    tile: Tile | None = None
    """The tile that names the door, or the solid tile whose side this is."""


class Outline(NamedTuple):
    """A piece of the map that is in view."""

    polygon: tuple[Point, ...]
    stretches: tuple[Stretch, ...]


class _Face(NamedTuple):
    """A line across a range of slopes. Its nearness, which is 1 / depth, is `base + gain * slope`."""

    low: float
    high: float
    base: float
    gain: float
    barriers: tuple[Barrier, ...] = ()
    """What lies along it. The edge of the map has nothing."""

    def ends(self, quadrant: Quadrant) -> Segment:
        one, other = (1 / (self.base + self.gain * slope) for slope in (self.low, self.high))
        return *quadrant.point(one, one * self.low), *quadrant.point(other, other * self.high)

    def between(self, low: float, high: float) -> "_Face":
        return _Face(low, high, *self[2:])


@cached_on_board(most=256)
def outline_seen(board: Board, eye: Tile, steps: int = LONGEST_SIDE) -> Outline:
    """What is in view from the center of a tile, within the map and within `steps` tiles. The polygon is clockwise."""
    plan = board.plan
    corners: list[Point] = []
    parts: dict[_Source, list[Segment]] = {}
    for quadrant in quadrants((plan.width, plan.height), eye, steps) if board.clear(eye, eye) else ():
        faces, doors, windows = _sweep(board, quadrant)
        edge = [end for face in faces for ends in (face.ends(quadrant),) for end in (ends[:2], ends[2:])]
        corners += edge if (quadrant.sign > 0) != quadrant.axis else reversed(edge)
        for face in faces:
            for barrier in face.barriers:
                for source in _sources(board, barrier):
                    parts.setdefault(source, []).append(face.ends(quadrant))
        for source in (*doors, *windows):
            if face_on := _face(quadrant.turned(source[1]), ()):
                parts.setdefault(source, []).extend(it.ends(quadrant) for it in _in_front(face_on, faces))
    stretches = (Stretch(it[0], it[1], part, it[2]) for it, seen in parts.items() for part in _joined(it[1], seen))
    return Outline(tuple(corner for corner, _ in groupby(corners)), tuple(stretches))


def _sweep(board: Board, quadrant: Quadrant) -> tuple[list[_Face], list[_Source], list[_Source]]:
    """The nearest face in each direction of a quadrant, and the open doors and the windows that may be before them."""
    plan, fan = board.plan, Fan()
    far = (quadrant.deepest + 0.5) * UNIT
    faces = [_Face(-1, 1, 1 / far, 0)]
    for side in ((quadrant.offsets[0] - 0.5) * UNIT, (quadrant.offsets[1] + 0.5) * UNIT):
        _insert(faces, _face((0, side, far, side), ()))
    met, panes = set[Barrier](), set[Barrier]()
    doors: list[_Source] = []
    ahead: list[Line] = []
    for depth in range(quadrant.deepest + 1):
        tiles = quadrant.tiles_crossed(depth, fan)
        if plan.windows:
            panes |= plan.panes.on(tiles)
        for barrier in sorted(plan.barriers.on(tiles) - met, key=lambda it: (it[0], it[1] or ())):
            met.add(barrier)
            if barrier[1] is None or barrier[1] in board.closed_doors:
                if face := _face(line := quadrant.turned(barrier[0]), (barrier,)):
                    ahead.append(line)
                    _insert(faces, face)
            else:
                doors += _sources(board, barrier)
        for slopes in filter(None, (shadow(line, depth + 0.5) for line in ahead)):
            fan.remove(*slopes)
        if not fan:
            break
        ahead = [line for line in ahead if line[2] > (depth + 0.5) * UNIT]
    return faces, doors, [("window", pane, None) for pane, _ in sorted(panes)]


def _face(line: Line, barriers: tuple[Barrier, ...]) -> _Face | None:
    """A turned line as a face, unless it is outside the quadrant or seen edge on."""
    near, near_offset, far, far_offset = line
    slopes, area = shadow(line), near * far_offset - far * near_offset
    if not slopes or not area or (low := max(slopes[0], -1)) >= (high := min(slopes[1], 1)):
        return None
    return _Face(low, high, (far_offset - near_offset) / area, (near - far) / area, barriers)


def _overlapped(face: _Face, faces: list[_Face]) -> slice:
    return slice(bisect_right(faces, face.low, key=itemgetter(1)), bisect_left(faces, face.high, key=itemgetter(0)))


def _before(new: _Face, old: _Face) -> _Face | None:
    """The part of one face that is not behind another. Where they coincide, it has the barriers of both."""
    low, high = max(new.low, old.low), min(new.high, old.high)
    base, gain = new.base - old.base, new.gain - old.gain
    at_low, at_high = base + gain * low, base + gain * high
    if max(abs(at_low), abs(at_high)) < _TOLERANCE:
        return _Face(low, high, old.base, old.gain, old.barriers + new.barriers)
    if max(at_low, at_high) < _TOLERANCE:
        return None
    if min(at_low, at_high) > -_TOLERANCE:
        return new.between(low, high)
    return new.between(low, -base / gain) if at_low > 0 else new.between(-base / gain, high)


def _in_front(face: _Face, faces: list[_Face]) -> Iterator[_Face]:
    return filter(None, (_before(face, old) for old in faces[_overlapped(face, faces)]))


def _insert(faces: list[_Face], face: _Face | None) -> None:
    """Puts a face into a row of nearest faces, wherever it is the nearer."""
    if face is None:
        return
    span, merged = _overlapped(face, faces), list[_Face]()
    for old in faces[span]:
        if (front := _before(face, old)) is None:
            merged.append(old)
            continue
        if old.low < front.low:
            merged.append(old.between(old.low, front.low))
        if merged and merged[-1][2:] == front[2:]:
            merged[-1] = front.between(merged[-1].low, front.high)
        else:
            merged.append(front)
        if front.high < old.high:
            merged.append(old.between(front.high, old.high))
    faces[span] = merged


def _sources(board: Board, barrier: Barrier) -> list[_Source]:
    """What a barrier is a part of. The seam beside a door is part of nothing."""
    (segment, door), plan = barrier, board.plan
    if door is not None:
        return [("door", segment, door)] if plan.doors_by_tile[door].span in (None, segment) else []
    x, y = segment[0] // UNIT, segment[1] // UNIT
    solid = [it for it in ((x, y), (x - 1, y), (x, y - 1)) if it in plan.solid_tiles and segment in outline(it)]
    return [("solid", segment, tile) for tile in solid] or [("wall", segment, None)]


def _joined(whole: Segment, parts: list[Segment]) -> Iterator[Segment]:
    """Parts of one segment, running its way, with those that meet made one."""

    def progress(point: Point) -> int:
        return (point[0] - whole[0]) * (whole[2] - whole[0]) + (point[1] - whole[1]) * (whole[3] - whole[1])

    runs: list[list[Point]] = []
    for start, end in sorted((sorted((it[:2], it[2:]), key=progress) for it in parts), key=lambda it: progress(it[0])):
        if runs and progress(start) <= progress(runs[-1][1]):
            runs[-1][1] = max(runs[-1][1], end, key=progress)
        else:
            runs.append([start, end])
    return ((*start, *end) for start, end in runs if start != end)
