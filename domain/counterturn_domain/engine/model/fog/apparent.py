"""The map as it looks to a side that has all of it in view."""

from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.grid.board import Board


def apparent_board(state: Encounter, side: str) -> Board:
    """The board that a side explores or, with no fog, knows. Its plan stays the same object until that changes."""
    return state.board
