"""How much of one tile the walls hide from another."""

from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.geometry import UNIT, Tile

_INSET = UNIT // 10
"""A corner counts from a little inside its tile, so that a wall along the tile's edge is not in the way."""


def _corners(tile: Tile) -> list[tuple[int, int]]:
    near_and_far = (_INSET, UNIT - _INSET)
    return [(tile[0] * UNIT + x, tile[1] * UNIT + y) for x in near_and_far for y in near_and_far]


@cached_on_board(most=1 << 10)
def corners_hidden(board: Board, eye: Tile, tile: Tile) -> int:
    """How many of a tile's four corners lie behind a wall or a closed door, seen from the best corner of `eye`."""
    stop, closed = board.plan.barriers.stop, board.closed_doors
    return min(sum(stop((*start, *end), closed) for end in _corners(tile)) for start in _corners(eye))
