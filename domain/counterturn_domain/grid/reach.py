"""The tiles within so many feet of one (G1, G2)."""

from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.field_of_view import tiles_seen
from counterturn_domain.grid.geometry import LONGEST_SIDE, Tile
from counterturn_domain.grid.tile_sets import TileSet


def disk(board: Board, alternating: bool, center: Tile, feet: int) -> TileSet:
    """The map's tiles within so many feet of one, whatever lies between."""
    (x, y), steps, plan, bits = center, feet // 5, board.plan, 0
    for row in range(max(0, y - steps), min(plan.height, y + steps + 1)):
        down = abs(row - y)
        across = min(steps - down // 2, 2 * (steps - down) + 1) if alternating else steps
        left, right = max(0, x - across), min(plan.width, x + across + 1)
        if left < right:
            bits |= (1 << right - left) - 1 << row * plan.width + left
    return TileSet(plan.width, bits)


@cached_on_board(most=1 << 11)
def in_reach(board: Board, alternating: bool, eye: Tile, feet: int) -> TileSet:
    """The tiles with a clear line of no more than so many feet."""
    seen = tiles_seen(board, eye, min(feet // 5, LONGEST_SIDE))
    return seen & disk(board, alternating, eye, feet) if alternating else seen
