"""The tiles that can be seen from one tile, found in time that grows with them and not with the map (G2).

Each quadrant is swept outward, and the walls that are met close the directions behind them. Only a line that touches
a jamb of an open door is put to `Board.clear`.
"""

from collections.abc import Iterator
from math import inf

from counterturn_domain.grid.barriers import Barrier
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.geometry import LONGEST_SIDE, UNIT, Tile
from counterturn_domain.grid.points import Line
from counterturn_domain.grid.quadrants import Fan, Quadrant, Slopes, quadrants, shadow
from counterturn_domain.grid.tile_sets import TileSet

_MARGIN = 1e-9
"""More than rounding can turn the direction of a jamb."""


@cached_on_board(most=1 << 11)
def tiles_seen(board: Board, eye: Tile, steps: int = LONGEST_SIDE) -> TileSet:
    """The tiles within `steps` to which `Board.clear` finds a line from `eye`."""
    plan = board.plan
    if not plan.holds(eye):
        return TileSet(plan.width)
    top, bottom = max(eye[1] - steps, 0), min(eye[1] + steps, plan.height - 1)
    digits = bytearray(b"0") * (plan.width * (bottom - top + 1))
    if board.clear(eye, eye):
        digits[(eye[1] - top) * plan.width + eye[0]] = ord("1")
    for quadrant in quadrants((plan.width, plan.height), eye, steps):
        stride = 1 if quadrant.axis else plan.width
        for (x, y), count in _runs(board, eye, quadrant):
            start = (y - top) * plan.width + x
            digits[start : start + count * stride : stride] = b"1" * count
    return TileSet(plan.width, int(digits[::-1], 2) << top * plan.width)


def _runs(board: Board, eye: Tile, quadrant: Quadrant) -> Iterator[tuple[Tile, int]]:
    """What is seen in a quadrant, as runs across it: the first tile of each, and how many it has."""
    index, closed = board.plan.barriers, board.closed_doors
    perhaps = surely = Fan()  # They differ only once a jamb has been met.
    met: set[Barrier] = set()
    ahead: list[tuple[Line, list[Line]]] = []
    for depth in range(quadrant.deepest + 1):
        for barrier in index.on(quadrant.tiles_crossed(depth, perhaps)) - met:
            met.add(barrier)
            if barrier[1] is None or barrier[1] in closed:
                doors = index.jambs_of(barrier[0])
                jambs = [quadrant.turned(jamb) for door, jamb in doors if door not in closed] if doors else []
                ahead.append((quadrant.turned(barrier[0]), jambs))
        if depth == 0:
            continue
        for line, jambs in ahead:
            if slopes := shadow(line, depth):
                if jambs and perhaps is surely:
                    perhaps = surely.copy()
                surely.remove(*slopes)
                if perhaps is not surely:
                    for part in _without(slopes, jambs) if jambs else (slopes,):
                        perhaps.remove(*part)
        if not perhaps:
            return
        ahead = [it for it in ahead if it[0][2] > depth * UNIT]
        sure = [run for slopes in surely if (run := quadrant.centers(depth, slopes))]
        yield from ((quadrant.tile(depth, run.start), len(run)) for run in sure)
        possible = (
            sure if perhaps is surely else [run for slopes in perhaps if (run := quadrant.centers(depth, slopes))]
        )
        if possible != sure:
            for offset in set[int]().union(*possible).difference(*sure):
                if board.clear(eye, tile := quadrant.tile(depth, offset)):
                    yield tile, 1


def _without(slopes: Slopes, jambs: list[Line]) -> Iterator[Slopes]:
    """The parts of a wall's shadow that none of its jambs casts."""
    if slopes == (-inf, inf):
        return  # The eye is in a doorway, so any line may be excused.
    low, high = slopes
    for start, end in sorted(filter(None, map(shadow, jambs))):
        yield low, min(high, start - _MARGIN)
        low = max(low, end + _MARGIN)
    yield low, high
