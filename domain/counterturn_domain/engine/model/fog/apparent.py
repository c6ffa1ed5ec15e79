"""The map as it looks to a side that has all of it in view."""

from counterturn_domain.engine.model.dungeon.walls import walled_up
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.floor_plan import FloorPlan
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.grid.surroundings import all_closed


def apparent_board(state: Encounter, side: str) -> Board:
    """The board that a side with players explores or, with no fog, knows.

    It has wall in place of the secret doors that the side has not found (G47). Its plan stays the same object until
    that changes.
    """
    board, details = state.board, state.dungeon.doors
    unfound = details and frozenset([door.at for door in details if door.secret and side not in door.found_by])
    if not unfound:
        return board
    closed, locked = (tuple([at for at in doors if at not in unfound]) for doors in (board.closed, board.locked))
    return Board(_walled_up(all_closed(board.plan), unfound), closed, locked)


@cached_on_board(most=4)
def _walled_up(board: Board, doors: frozenset[Tile]) -> FloorPlan:
    return walled_up(board.plan, doors)
