"""Finds the room that a tile is in."""

from counterturn_domain.grid.floor_plan import FloorPlan
from counterturn_domain.grid.geometry import Tile, neighbors
from counterturn_domain.grid.surroundings import all_closed
from counterturn_domain.grid.tile_sets import TileSet


def room_around(plan: FloorPlan, start: Tile) -> TileSet:
    """The tiles that can be walked to from one, with every door closed. There are none from a wall or a doorway."""
    board = all_closed(plan)
    room = {start} if board.fits(start, 1) else set()
    edge = list(room)
    while edge:
        tile = edge.pop()
        onward = [at for at in neighbors(tile) if at not in room and board.passable(tile, at)]
        room.update(onward)
        edge += onward
    return TileSet.of(plan.width, room)
