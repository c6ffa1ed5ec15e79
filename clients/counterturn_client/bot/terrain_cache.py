"""Keeps what the bot has worked out about a map from one step to the next."""

from functools import lru_cache

from counterturn_client.bot.pathfinding import Pathfinder
from counterturn_client.bot.terrain import Terrain, WallIndex
from counterturn_projections.wire.view import Door, Map


class TerrainCache:
    """This holds the wall index and the pathfinder of the latest map. It saves time, and changes no choice.

    Simulated fights take three times as long without the index, and on a large map twice as long without the paths.
    """

    def __init__(self) -> None:
        self._wall_index = lru_cache(maxsize=1)(WallIndex)
        self.pathfinder = lru_cache(maxsize=1)(Pathfinder)

    def terrain(self, map_view: Map, doors: tuple[Door, ...]) -> Terrain:
        opened = tuple(Door(door.at, door.span, closed=False, locked=door.locked and door.closed) for door in doors)
        return Terrain(self._wall_index(map_view, opened), frozenset(door.at for door in doors if door.closed))
