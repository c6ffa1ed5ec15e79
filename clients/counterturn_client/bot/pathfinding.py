"""Finds the way to places that are more than one move off."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache, partial
from heapq import heappop, heappush

from counterturn_client.bot.terrain import WallIndex
from counterturn_projections.wire.view import Tile

FAR = 1_000_000
"""The feet from where there is no way."""

DETOUR = 30
"""The feet that it is worth going round to save one step into a harmful zone."""

_PATROL_RADIUS = 3
"""The patrol route passes within this many steps of every tile."""


class DistanceField:
    """A distance field gives the feet from each tile to the nearest goal. It is worked out only as far as asked."""

    def __init__(self, walls: WallIndex, goals: frozenset[Tile], size: int, hazards: frozenset[Tile]) -> None:
        self._walls, self._size, self._hazards = walls, size, hazards
        corners = {(x - i, y - j) for x, y in goals for i in range(size) for j in range(size)}
        self._frontier = sorted((0, tile) for tile in corners)
        self._feet: dict[Tile, int] = {}

    def feet_from(self, start: Tile) -> int:
        frontier, known = self._frontier, self._feet
        while frontier and start not in known:
            feet, tile = heappop(frontier)
            if tile not in known:
                known[tile] = feet
                feet += DETOUR if tile in self._hazards else 0
                for before, step in self._walls.ways_into(tile, self._size):
                    if before not in known:
                        heappush(frontier, (feet + step, before))
        return known.get(start, FAR)

    def nearer(self, tiles: Iterable[Tile], than: Tile) -> list[Tile]:
        """Those of these tiles that are nearer to a goal than the tile `than`, the nearest first."""
        here, known = self.feet_from(than), self._feet
        return sorted((tile for tile in tiles if known.get(tile, FAR) < here), key=known.__getitem__)


class Pathfinder:
    """A pathfinder gives the distance fields and patrol routes of one map, and caches the latest of them."""

    def __init__(self, walls: WallIndex) -> None:
        self.distances = lru_cache(maxsize=64)(partial(DistanceField, walls))
        self._corner = lru_cache(maxsize=1024)(partial(_corner, walls))
        self._route_from = lru_cache(maxsize=16)(partial(_patrol_route, walls))

    def patrol_route(self, start: Tile) -> list[Tile]:
        """A round trip past all that can be reached from here. It is the same from anywhere on it."""
        return self._route_from(self._corner(start))


def _corner(walls: WallIndex, start: Tile) -> Tile:
    return min(tile for tile, _ in _breadth_first(walls, start))


def _patrol_route(walls: WallIndex, corner: Tile) -> list[Tile]:
    walk, seen = [corner], set[Tile]()
    while True:
        for tile, path in _breadth_first(walls, walk[-1]):
            if len(path) <= _PATROL_RADIUS:
                seen.add(tile)
            elif tile not in seen:
                walk += path
                break
        else:
            home = next((path for tile, path in _breadth_first(walls, walk[-1]) if tile == corner), ())
            return [*walk, *home[:-1]]


def _breadth_first(walls: WallIndex, start: Tile) -> Iterable[tuple[Tile, tuple[Tile, ...]]]:
    """Each tile that can be reached, with the steps to it, fewest first."""
    met, queue = {start}, deque[tuple[Tile, tuple[Tile, ...]]]([(start, ())])
    while queue:
        tile, path = queue.popleft()
        yield tile, path
        for there, _ in walls.ways_into(tile, 1):
            if there not in met:
                met.add(there)
                queue.append((there, (*path, there)))
