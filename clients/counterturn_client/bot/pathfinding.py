"""Finds the way to places that are more than one move off."""

from collections import deque
from collections.abc import Iterable
from functools import lru_cache, partial
from heapq import heappop, heappush
from itertools import islice

from counterturn_client.bot.terrain import WallIndex
from counterturn_projections.wire.view import Tile

FAR = 1_000_000
"""The feet from where there is no way."""

DETOUR = 30
"""The feet that it is worth going round to save one step into a harmful zone."""

_PATROL_RADIUS = 3
"""The patrol route passes within this many steps of every tile."""

_LARGEST_PATROLLED = 2_500
"""An area of more tiles than this is swept row by row, without a look at its walls."""


class DistanceField:
    """A distance field gives the feet from each tile to the nearest goal. It is worked out only as far as asked.

    The search spreads from the goals toward the first tile that is asked about (A*), and goes on for any other.
    """

    def __init__(self, walls: WallIndex, goals: frozenset[Tile], size: int, hazards: frozenset[Tile]) -> None:
        self._walls, self._size, self._hazards = walls, size, hazards
        self._best = {(x - i, y - j): 0 for x, y in goals for i in range(size) for j in range(size)}
        self._feet: dict[Tile, int] = {}
        self._frontier: list[tuple[int, int, Tile]] = []
        self._aim: Tile | None = None

    def feet_from(self, start: Tile) -> int:
        if self._aim is None:
            self._aim = start
            self._frontier = sorted((self._to_aim(tile), 0, tile) for tile in self._best)
        while self._frontier and start not in self._feet:
            self._spread()
        return self._feet.get(start, FAR)

    def nearer(self, tiles: Iterable[Tile], than: Tile) -> list[Tile]:
        """Those of these tiles that are nearer to a goal than the tile `than`, the nearest first."""
        here, known, tiles = self.feet_from(than), self._feet, list(tiles)
        for tile in tiles:
            limit = here + self._to_aim(tile)
            while tile not in known and self._frontier and self._frontier[0][0] < limit:
                self._spread()
        return sorted((tile for tile in tiles if known.get(tile, FAR) < here), key=known.__getitem__)

    def _to_aim(self, tile: Tile) -> int:
        x, y = self._aim or tile
        return 5 * max(abs(tile[0] - x), abs(tile[1] - y))

    def _spread(self) -> None:
        _, feet, tile = heappop(self._frontier)
        if tile not in self._feet:
            self._feet[tile] = feet
            feet += DETOUR if tile in self._hazards else 0
            for before, step in self._walls.ways_into(tile, self._size):
                if feet + step < self._best.get(before, FAR):
                    self._best[before] = feet + step
                    heappush(self._frontier, (feet + step + self._to_aim(before), feet + step, before))


class Pathfinder:
    """A pathfinder gives the distance fields and patrol routes of one map, and caches the latest of them."""

    def __init__(self, walls: WallIndex) -> None:
        self.distances = lru_cache(maxsize=64)(partial(DistanceField, walls))
        self._walls = walls
        self._patrols: dict[Tile, list[Tile]] = {}

    def patrol_route(self, start: Tile) -> list[Tile]:
        """A round trip past all that can be reached from here. It is the same from anywhere on it."""
        if start not in self._patrols:
            area = [tile for tile, _ in islice(_breadth_first(self._walls, start), _LARGEST_PATROLLED + 1)]
            route = (
                _sweep(*self._walls.size) if len(area) > _LARGEST_PATROLLED else _patrol_route(self._walls, min(area))
            )
            self._patrols.update(dict.fromkeys(area, route))
        return self._patrols[start]


def _sweep(width: int, height: int) -> list[Tile]:
    """The tiles of a search that goes to and fro across a whole map, from its middle."""
    rows = range(min(_PATROL_RADIUS, height - 1), height, 2 * _PATROL_RADIUS + 1)
    tiles = [(width - 1 - x if n % 2 else x, y) for n, y in enumerate(rows) for x in range(width)]
    middle = len(rows) // 2 * width + width // 2
    return tiles[middle:] + tiles[:middle]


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
