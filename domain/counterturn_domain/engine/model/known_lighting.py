"""What a side knows of light and darkness: the lights that it sees, and what is lit as far as it can tell (G43)."""

from msgspec.structs import replace

from counterturn_domain.engine.model.dungeon.lights import Light
from counterturn_domain.engine.model.lighting import lighting_of
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.tile_sets import Rectangle, TileSet


def lights_seen(state: Encounter, side: str) -> tuple[Light, ...]:
    """The lights that stand where a side sees them."""
    sees = state.space.sight_of(side)
    return tuple([light for light in state.dungeon.lights if sees(light.at)])


def darkness_known(state: Encounter, side: str) -> tuple[Rectangle, ...]:
    """Where a side takes it to be dark. With that in place of the lights that it does not see, it sees the same.

    What it has no line to is taken to be as the map is on the whole.
    """
    dungeon, plan = state.dungeon, state.board.plan
    if not (dungeon.dark or dungeon.darkness):
        return ()
    lit_up = replace(state, dungeon=replace(dungeon, dark=False, darkness=()))
    in_line, unlit = lit_up.space.view_of(side), lighting_of(state).unlit
    if dungeon.dark:
        whole = TileSet.whole(plan.width, plan.height)
        return _rectangles(state.board, whole - (in_line - unlit))
    return _rectangles(state.board, in_line & unlit)


@cached_on_board(most=16)
def _rectangles(board: Board, tiles: TileSet) -> tuple[Rectangle, ...]:
    return tuple(tiles.rectangles())
