"""What a side knows of light and darkness: the lights that it sees, and what is lit as far as it can tell (G43)."""

from collections.abc import Callable

from msgspec.structs import replace

from counterturn_domain.engine.model.dungeon.lights import Light
from counterturn_domain.engine.model.lighting import lighting_of
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.grid.tile_sets import Rectangle, TileSet


def lights_seen(state: Encounter, side: str, old: tuple[Light, ...], seen: Callable[[Tile], bool]) -> tuple[Light, ...]:
    """The lights that stand in sight, and the `old` ones elsewhere. Their tiles give their order.

    One that has gone may leave its tile dark, so a clear line to that is enough to miss it.
    """
    standing, kept = state.dungeon.lights, [light for light in old if not seen(light.at)]
    if gone := {light.at for light in kept} - {light.at for light in standing}:
        in_line = _in_line(state, side)
        kept = [light for light in kept if not (light.at in gone and light.at in in_line)]
    return tuple(sorted((*kept, *(light for light in standing if seen(light.at))), key=lambda light: light.at))


def _in_line(state: Encounter, side: str) -> TileSet:
    """What a side would see if all were lit."""
    return replace(state, dungeon=replace(state.dungeon, dark=False, darkness=())).space.view_of(side)


def darkness_known(state: Encounter, side: str) -> tuple[Rectangle, ...]:
    """Where a side takes it to be dark. With that in place of the lights that it does not see, it sees the same.

    What it has no line to is taken to be as the map is on the whole.
    """
    dungeon, plan = state.dungeon, state.board.plan
    if not (dungeon.dark or dungeon.darkness):
        return ()
    in_line, unlit = _in_line(state, side), lighting_of(state).unlit
    if dungeon.dark:
        whole = TileSet.whole(plan.width, plan.height)
        return rectangles(state.board, whole - (in_line - unlit))
    return rectangles(state.board, in_line & unlit)


@cached_on_board(most=16)
def rectangles(board: Board, tiles: TileSet) -> tuple[Rectangle, ...]:
    """Some tiles of a board as rectangles. Light changes far less often than it is asked about."""
    return tuple(tiles.rectangles())
