"""Finds the parts of a map that nobody can walk into."""

from collections import defaultdict
from itertools import product

from counterturn_domain.grid.floor_plan import FloorPlan
from counterturn_domain.grid.geometry import Tile, shifted

_ONWARD = ((1, 0), (0, 1), (1, 1), (-1, 1))
"""Half of the headings, so that each pair of neighbors comes up once."""


class _DisjointSets(dict[Tile, Tile]):
    """Disjoint sets of tiles, each known by one of its members."""

    def root(self, tile: Tile) -> Tile:
        while (parent := self.get(tile, tile)) != tile:
            self[tile] = self.get(parent, parent)
            tile = parent
        return tile

    def join(self, a: Tile, b: Tile) -> None:
        self[self.root(b)] = self.root(a)


def rooms_behind_windows(plan: FloorPlan) -> list[list[Tile]]:
    """The tiles of each room that windows alone part from a larger one, with every door open."""
    if not plan.windows:
        return []
    tiles = [(x, y) for y in range(plan.height) for x in range(plan.width)]
    on_foot, through_windows = _DisjointSets(), _DisjointSets()
    for a, way in product(tiles, _ONWARD):
        b = shifted(a, way)
        if plan.holds(b) and on_foot.root(a) != on_foot.root(b) and plan.barriers.crossing(a, b) is not None:
            through_windows.join(a, b)
            if plan.panes.crossing(a, b) is not None:
                on_foot.join(a, b)
    rooms = defaultdict[Tile, list[Tile]](list)
    for tile in tiles:
        if plan.panes.crossing(tile, tile) is not None:
            rooms[on_foot.root(tile)].append(tile)
    largest = {through_windows.root(room[0]): room for room in sorted(rooms.values(), key=len)}
    return [room for room in rooms.values() if room is not largest[through_windows.root(room[0])]]
