"""Distance, sight and adjacency on a map of square tiles (G1 to G7)."""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from operator import or_

from counterturn_domain.engine.model.content import Diagonals
from counterturn_domain.engine.model.effects import Area
from counterturn_domain.engine.model.lighting import Lighting
from counterturn_domain.engine.model.space import ARMS_LENGTH, PLACED, B, Body, BodyOrTile, Space, nearest_tile
from counterturn_domain.grid import shapes
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.field_of_view import tiles_seen
from counterturn_domain.grid.geometry import HEADINGS, LONGEST_SIDE, Tile, shifted, steps_between
from counterturn_domain.grid.reach import disk, in_reach
from counterturn_domain.grid.tile_sets import TileSet

_WHOLE_MAP = 10 * LONGEST_SIDE
_NEAR = 30
"""The tiles within so many feet are few enough to cache as a list. Those of a longer reach are cached as bits."""


def feet(diagonals: Diagonals, a: Tile, b: Tile) -> int:
    """How far apart two tiles are, whatever lies between them (G1)."""
    long, short = abs(a[0] - b[0]), abs(a[1] - b[1])
    if long < short:
        long, short = short, long
    return 5 * (long + short // 2 if diagonals == "alternating" else long)


def _tiles(place: BodyOrTile) -> tuple[Tile, ...]:
    return (place,) if isinstance(place, tuple) else place.tiles


def _span(area: Area) -> int:
    """No tile of an area is further than this from where it lies or starts, however diagonals are counted."""
    return area.size // 10 * 10 if area.shape == "square" else area.size


class GridSpace(Space[B]):
    """The space of an encounter that is played on a map."""

    board: Board
    diagonals: Diagonals
    fighters: dict[str, B]
    lighting: Lighting | None = None
    """It is None on a map with no darkness."""

    def nearby(self, one: Body, feet: int) -> Sequence[B]:
        steps, others = feet // 5, self.fighters.values()
        return [it for it in others if steps_between(one.at, it.at) < steps + max(one.size, it.size)]

    def distance(self, one: Body, to: BodyOrTile) -> int | None:
        clear = self.board.clear
        return min((feet(self.diagonals, a, b) for a in one.tiles for b in _tiles(to) if clear(a, b)), default=None)

    def within(self, one: Body, to: BodyOrTile, reach: int) -> bool:
        if not isinstance(to, tuple) and one.size == to.size == 1:
            return feet(self.diagonals, one.at, to.at) <= reach and self.board.clear(one.at, to.at)
        for a in one.tiles:
            for b in _tiles(to):
                if feet(self.diagonals, a, b) <= reach and self.board.clear(a, b):
                    return True
        return False

    def sees(self, watcher: Body, other: Body) -> bool:
        if watcher.down or (other.hidden and other.side != watcher.side):
            return False
        if self.lighting:
            unlit, reach = self.lighting.unlit, self.lighting.dark_sight.get(watcher.id, ARMS_LENGTH)
            return any(self.within(watcher, at, reach if at in unlit else _WHOLE_MAP) for at in other.tiles)
        if watcher.size == other.size == 1:
            return self.board.clear(watcher.at, other.at)
        return any(self.board.clear(eye, tile) for eye in watcher.tiles for tile in other.tiles)

    reaches, shows = within, sees

    def sight_of(self, side: str) -> Callable[[Tile], bool]:
        if self.lighting:
            return self.view_of(side).__contains__
        return self.board.sight_from(self._eyes(side))

    def is_lit(self, one: Body) -> bool:
        return not self.lighting or any(tile not in self.lighting.unlit for tile in one.tiles)

    def view_of(self, side: str) -> TileSet:
        if not self.lighting:
            return _in_line(self.board, self._eyes(side))
        views = (self._view_from(eye, one) for one in self._lookers(side) for eye in one.tiles)
        return reduce(or_, views, TileSet(self.board.plan.width))

    def _lookers(self, side: str) -> list[B]:
        return [one for one in self.fighters.values() if one.side == side and not one.down]

    def _eyes(self, side: str) -> tuple[Tile, ...]:
        eyes: list[Tile] = []
        for one in self.fighters.values():
            if one.side == side and not one.down:
                eyes += (one.at,) if one.size == 1 else one.tiles
        return tuple(eyes)

    def _view_from(self, eye: Tile, watcher: Body) -> TileSet:
        """What a watcher sees from one of its tiles (G28)."""
        in_line = tiles_seen(self.board, eye)
        if not self.lighting:
            return in_line
        near = in_reach(self.board, self.diagonals == "alternating", eye, self.lighting.dark_sight[watcher.id])
        return in_line - self.lighting.unlit | near

    def tiles_within(self, of: BodyOrTile, reach: int) -> Sequence[Tile]:
        find = _tiles_near if reach <= _NEAR else _tiles_within
        return find(self.board, self.diagonals, _tiles(of), reach)

    def tiles_of(self, area: Area, owner: Body | None, at: Tile) -> Sequence[Tile]:
        if area.shape in ("burst", "around"):
            return self.tiles_within(at if owner is None or area.shape in PLACED else owner, area.size)
        start, shaped = self._shape(area, owner, at)
        return list(filter(shaped, self.tiles_within(start, _span(area))))

    def inside(self, area: Area, owner: Body, at: Tile) -> list[B]:
        return [one for one in self.fighters.values() if self._catches(area, owner, at, one)]

    def aims_catching(self, area: Area, owner: Body, other: Body) -> Sequence[Tile]:
        aims = self.tiles_within(other if area.shape in PLACED else owner, _span(area))
        return aims if area.shape == "burst" else [at for at in aims if self._catches(area, owner, at, other)]

    def _catches(self, area: Area, owner: Body, at: Tile, one: Body) -> bool:
        if area.shape in ("burst", "around"):
            return self.within(one, at if area.shape in PLACED else owner, area.size)
        start, shaped = self._shape(area, owner, at)
        return any(shaped(tile) and self.board.clear(start, tile) for tile in one.tiles)

    def _shape(self, area: Area, owner: Body | None, at: Tile) -> tuple[Tile, Callable[[Tile], bool]]:
        """Where a square, a cone or a line spreads from, and a test of whether it would cover a tile but for walls."""
        if owner is None or area.shape == "square":
            return at, partial(shapes.in_square, at, max(1, area.size // 5))
        start = owner.at if owner.size == 1 else nearest_tile(owner, at)
        shaped = shapes.in_cone if area.shape == "cone" else shapes.on_line
        if area.shape == "line" and area.width >= 10:
            shaped = partial(shapes.on_wide_line, width=area.width // 5)
        return start, lambda tile: shaped(start, at, tile) and feet(self.diagonals, start, tile) <= area.size

    def steps_from(self, at: Tile, size: int = 1) -> Sequence[Tile]:
        return self.board.steps_from(at, size)

    def straight_runs(self, one: Body, steps: int) -> Sequence[tuple[Tile, ...]]:
        return _straight_runs(self.board, one.at, one.size, steps)

    def standing_on(self, mover: Body, at: Tile) -> list[B]:
        (x, y), size = at, mover.size
        return [
            one
            for one in self.fighters.values()
            if -one.size < one.at[0] - x < size and -one.size < one.at[1] - y < size
            if not one.down and one.id != mover.id
        ]

    def vacant(self, mover: Body, at: Tile) -> bool:
        return self.board.fits(at, mover.size) and not self.standing_on(mover, at)

    def nearest_vacant(self, mover: Body) -> Tile | None:
        """If no clear line leads to a vacant tile, any vacant one will do."""
        board, here, alternating = self.board, mover.at, self.diagonals == "alternating"
        if self.vacant(mover, here) and board.clear(here, here):
            return here
        on_a_line = self._nearest_vacant_in(mover, partial(in_reach, board, alternating, here))
        return on_a_line or self._nearest_vacant_in(mover, partial(disk, board, alternating, here))

    def _nearest_vacant_in(self, mover: Body, within: Callable[[int], TileSet]) -> Tile | None:
        """The nearest vacant tile of those that `within` gives for ever more feet."""
        tried = TileSet(self.board.plan.width)
        for reach in (5, 15, 45, 135, 405, _WHOLE_MAP):
            tiles = sorted(within(reach) - tried, key=partial(feet, self.diagonals, mover.at))
            if found := next((tile for tile in tiles if self.vacant(mover, tile)), None):
                return found
            tried = within(reach)
        return None


def _tiles_within(board: Board, diagonals: Diagonals, footprint: tuple[Tile, ...], reach: int) -> tuple[Tile, ...]:
    return tuple(reduce(or_, (in_reach(board, diagonals == "alternating", eye, reach) for eye in footprint)))


_tiles_near = cached_on_board(most=1 << 10)(_tiles_within)


@cached_on_board(most=256)
def _in_line(board: Board, eyes: tuple[Tile, ...]) -> TileSet:
    """All that these eyes have a clear line to. Fog asks several times a command, and mostly none has moved."""
    return reduce(or_, (tiles_seen(board, eye) for eye in eyes), TileSet(board.plan.width))


@cached_on_board(most=256)
def _straight_runs(board: Board, start: Tile, size: int, steps: int) -> list[tuple[Tile, ...]]:
    runs = []
    for way in HEADINGS:
        path = [start]
        while len(path) <= steps and board.can_step(path[-1], shifted(path[-1], way), size):
            path.append(shifted(path[-1], way))
            if len(path) > 2:
                runs.append(tuple(path[1:]))
    return sorted(runs, key=len)
