"""Checks the lights and the darkness of an encounter file, and places the lights of a Universal VTT map."""

from collections.abc import Iterable
from math import dist

from counterturn_domain.engine.model.dungeon.lights import MOST_LIGHTS, WIDEST_LIGHT, Light
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.geometry import UNIT, Tile, center_line, neighbors, touch
from counterturn_domain.grid.points import Point
from counterturn_server.importers.errors import UnusableFile


def check_lights(board: Board, dungeon: Dungeon) -> None:
    plan, taken = board.plan, set[Tile]()
    for light in dungeon.lights:
        if not plan.holds(light.at) or light.at in plan.solid_tiles:
            raise UnusableFile(f"the light at {list(light.at)} is off the map, or in a wall")
        if light.at in taken:
            raise UnusableFile(f"there are two lights at {list(light.at)}; keep the wider one")
        taken.add(light.at)
    for area in dungeon.darkness:
        left, top, right, bottom = area
        if not (plan.holds((left, top)) and plan.holds((right, bottom)) and left <= right and top <= bottom):
            raise UnusableFile(f"the darkness {list(area)} must be a left, top, right and bottom tile of the map")


def placed(board: Board, lights: Iterable[tuple[Point, float]]) -> tuple[Light, ...]:
    """Lights that are given by a point and a range in tiles, each on a tile. Of those on one tile, the widest stays."""
    radii: dict[Tile, int] = {}
    for point, tiles in lights:
        if len(radii) < MOST_LIGHTS and (tile := _tile_for(board, point)):
            radii[tile] = max(radii.get(tile, 0), 5 * round(min(tiles, WIDEST_LIGHT / 5)))
    return tuple(map(Light, radii, radii.values()))


def _tile_for(board: Board, point: Point) -> Tile | None:
    """The nearest tile on the point's own side of the walls, since a torch on a wall lights only one room."""
    under = point[0] // UNIT, point[1] // UNIT
    if not board.plan.holds(under):
        return None
    around = (under, *neighbors(under))
    walls = [segment for segment, _ in board.plan.barriers.on(around)]

    def rank(tile: Tile) -> tuple[bool, float]:
        center = center_line(tile, tile)[:2]
        return any(touch((*point, *center), wall) for wall in walls), dist(point, center)

    return min((tile for tile in around if board.fits(tile, 1)), key=rank, default=None)
