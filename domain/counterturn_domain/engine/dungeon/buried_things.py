"""Moving what lies on a tile that has turned solid to where it can still be reached (G49)."""

from collections.abc import Collection, Iterator
from math import dist

from msgspec.structs import replace

from counterturn_domain.engine.events import ItemSet
from counterturn_domain.engine.events.loot import ChestSet
from counterturn_domain.engine.play import Play
from counterturn_domain.grid.floor_plan import FloorPlan
from counterturn_domain.grid.geometry import Tile

_FARTHEST = 20
"""The most tiles that a thing is moved. What has no floor so near stays buried."""


def unbury(play: Play, solid: Collection[Tile]) -> None:
    """Moves the dropped gear, chests and piles on these tiles to the nearest floor. Sides learn of it by sight."""
    state, buried = play.state, set(solid)
    plan, anybody = state.board.plan, next(iter(state.fighters), None)
    for item in state.ground:
        if anybody and item.at in buried and (tile := next(_floor_around(plan, item.at), None)):
            play.emit(ItemSet(anybody, replace(item, at=tile)), "gm")
    for chest in [chest for chest in state.dungeon.chests if chest.at in buried]:
        taken = {other.at for other in play.state.dungeon.chests}
        if tile := next((it for it in _floor_around(plan, chest.at) if it not in taken), None):
            play.emit(ChestSet(chest, gone=True))
            play.emit(ChestSet(replace(chest, at=tile)))


def _floor_around(plan: FloorPlan, center: Tile) -> Iterator[Tile]:
    """The tiles of floor in ever wider rings."""
    x, y = center
    for reach in range(1, _FARTHEST + 1):
        side = range(-reach, reach + 1)
        ring = {tile for a in side for b in (-reach, reach) for tile in ((x + a, y + b), (x + b, y + a))}
        floor = [it for it in ring if plan.holds(it) and it not in plan.solid_tiles and it not in plan.doors_by_tile]
        yield from sorted(floor, key=lambda it: (dist(it, center), it))
