"""A map with its doors as they stand."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache, partial
from itertools import repeat
from typing import TypeVar

from counterturn_domain.grid.barriers import Crossing
from counterturn_domain.grid.geometry import LONGEST_SIDE, Tile, footprint, neighbors
from counterturn_domain.grid.plan import Door, Plan
from counterturn_domain.values import Value

T = TypeVar("T")


class Lookout(dict[Tile, bool]):
    """Whether any of some eyes has a clear line to a tile, worked out when it is first asked."""

    def __init__(self, clear: Callable[[Tile, Tile], bool], eyes: tuple[Tile, ...]) -> None:
        self._clear, self._eyes = clear, eyes

    def __missing__(self, tile: Tile) -> bool:
        seen = self[tile] = any(map(self._clear, self._eyes, repeat(tile)))
        return seen


class Board(Value, cache_hash=True, dict=True, gc=True):
    plan: Plan
    closed: tuple[Tile, ...] = ()
    locked: tuple[Tile, ...] = ()

    @cached_property
    def clear(self) -> Callable[[Tile, Tile], bool]:
        """G2: the one test for steps, sight, reach and range."""
        return _remembered(self, Board._clear)

    @cached_property
    def _steps(self) -> Callable[[Tile, int], tuple[Tile, ...]]:
        return _remembered(self, Board._steps_from)

    @cached_property
    def seen_from(self) -> Callable[[tuple[Tile, ...]], Lookout]:
        """What a side sees changes only when one of its own moves."""
        return lru_cache(maxsize=8)(partial(Lookout, self.clear))

    def _clear(self, a: Tile, b: Tile) -> bool:
        if not (self.plan.holds(a) and self.plan.holds(b)):
            return False
        return self._lets_through(self.plan.barriers.crossing(a, b))

    def survey(self, eye: Tile, tiles: Iterable[Tile]) -> Iterator[bool]:
        """`clear` for tiles of the map, when they are so many that they would crowd out what it remembers."""
        return map(self._lets_through, map(self.plan.barriers.crossing, repeat(eye), tiles))

    def _lets_through(self, gates: Crossing) -> bool:
        return gates is not None and (not gates or not any(gate.issubset(self.closed) for gate in gates))

    def passable(self, a: Tile, b: Tile) -> bool:
        return self.clear(a, b) and (not self.plan.windows or self.plan.panes.crossing(a, b) is not None)

    def is_floor(self, tile: Tile) -> bool:
        if not self.plan.holds(tile) or tile in self.plan.solid_tiles:
            return False
        door = self.plan.doors_by_tile.get(tile)
        return door is None or door.span is not None or tile not in self.closed

    def fits(self, at: Tile, size: int) -> bool:
        """G5: all of a footprint is floor, and no wall runs through it."""
        tiles = footprint(at, size)
        return all(map(self.is_floor, tiles)) and all(self.passable(at, tile) for tile in tiles)

    def can_step(self, start: Tile, end: Tile, size: int = 1) -> bool:
        """G3, G5."""
        return end in self._steps(start, size)

    def adjacent(self, at: Tile, size: int = 1) -> list[Tile]:
        """In reading order."""
        return list(self._steps(at, size))

    def _steps_from(self, at: Tile, size: int) -> tuple[Tile, ...]:
        return tuple(
            end
            for end in neighbors(at)
            if self.fits(end, size) and all(map(self.passable, footprint(at, size), footprint(end, size)))
        )


@lru_cache(maxsize=256)
def _remembered(board: Board, question: Callable[..., T]) -> Callable[..., T]:
    """Equal boards share their answers, so closing a door again costs nothing, and nor does another table."""
    return lru_cache(maxsize=1 << 15)(partial(question, board))


def drawn(drawing: str) -> Board:
    """Reads `#` wall, `.` floor, `~` difficult ground and `+` closed door. Raises ValueError."""
    rows = [row.strip() for row in drawing.strip().splitlines()]
    if not rows:
        raise ValueError("the map is empty")
    if max(len(rows), len(rows[0])) > LONGEST_SIDE:
        raise ValueError(f"the map is {len(rows[0])} by {len(rows)} tiles, and the most is {LONGEST_SIDE} a side")
    tiles: dict[str, list[Tile]] = {sign: [] for sign in "#.~+"}
    for y, row in enumerate(rows):
        for x, sign in enumerate(row):
            if sign not in tiles:
                raise ValueError(f"the map has {sign!r} at [{x}, {y}]; it takes only # . ~ and +")
            tiles[sign].append((x, y))
        if len(row) != len(rows[0]):
            raise ValueError(f"row {y + 1} of the map has {len(row)} tiles, and the first has {len(rows[0])}")
    doors = tuple(map(Door, tiles["+"]))
    plan = Plan(len(rows[0]), len(rows), solid=tuple(tiles["#"]), difficult=tuple(tiles["~"]), doors=doors)
    return Board(plan, closed=tuple(tiles["+"]))
