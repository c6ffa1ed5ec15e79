"""Locks the doors of a map that is typed as rows, which has no sign for a lock."""

from msgspec.structs import replace

from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.grid.board import Board


def locked_by_keys(board: Board, dungeon: Dungeon) -> Board:
    """The board with every door locked that has a key."""
    keyed = {door.at for door in dungeon.doors if door.key}
    return replace(board, locked=tuple(at for at in board.closed if at in keyed)) if keyed else board
