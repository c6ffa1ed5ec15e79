"""A map with its doors as they stand."""

from collections.abc import Callable, Hashable
from functools import wraps
from itertools import repeat
from typing import Any, TypeVar, cast

from counterturn_domain.grid.answers import Answers
from counterturn_domain.grid.floor_plan import Door, FloorPlan
from counterturn_domain.grid.geometry import LONGEST_SIDE, Tile, footprint, neighbors
from counterturn_domain.stopping import stop_if_asked
from counterturn_domain.values import Value, cached_property

Function = TypeVar("Function", bound=Callable[..., Any])


def cached_on_board(most: int) -> Callable[[Function], Function]:
    """Caches up to `most` answers of a function on the board that it is given, so that they die with the map.

    The other arguments are positional, and no answer may refer to the board. A node may drop any answer sooner, to
    keep its caches within their bytes.
    """

    def decorate(work_out: Function) -> Function:
        @wraps(work_out)
        def lookup(board: "Board", *arguments: Hashable) -> object:
            cache = board.answers
            cache.used, answers = True, cache.by_question[work_out]  # `Answers.to`, without the cost of a call.
            try:
                return answers[arguments]
            except KeyError:
                if len(answers) >= most:
                    answers.clear()
            stop_if_asked()
            answer = answers[arguments] = work_out(board, *arguments)
            return answer

        return cast("Function", lookup)

    return decorate


class Board(Value, cache_hash=True, dict=True, gc=True):
    """A map, and which of its doors are closed or locked."""

    plan: FloorPlan
    closed: tuple[Tile, ...] = ()
    locked: tuple[Tile, ...] = ()

    @cached_property
    def answers(self) -> Answers:
        """What has been worked out about it. Boards of one plan share this while the same doors are closed."""
        return self.plan.answers_by_closed_doors(self.closed_doors)

    @cached_property
    def closed_doors(self) -> frozenset[Tile]:
        return frozenset(self.closed)

    @cached_on_board(most=1 << 15)
    def clear(self, a: Tile, b: Tile) -> bool:
        """Whether there is a clear line: the one test for steps, sight, reach and range (G2)."""
        if not (self.plan.holds(a) and self.plan.holds(b)):
            return False
        gates = self.plan.barriers.crossing(a, b)
        return gates is not None and (not gates or not any(gate <= self.closed_doors for gate in gates))

    def sight_from(self, eyes: tuple[Tile, ...]) -> Callable[[Tile], bool]:
        """A test of whether any of these eyes has a clear line to a tile."""
        seen = self._seen_so_far(eyes)

        def sees(tile: Tile) -> bool:
            if tile not in seen:
                seen[tile] = any(map(self.clear, eyes, repeat(tile)))
            return seen[tile]

        return sees

    @cached_on_board(most=256)
    def _seen_so_far(self, eyes: tuple[Tile, ...]) -> dict[Tile, bool]:
        """The tiles that `sight_from` has been asked about. A side's eyes change only when one of its own moves."""
        return {}

    def passable(self, a: Tile, b: Tile) -> bool:
        """Whether a creature could go straight from one tile to another: a clear line with no window on it."""
        return self.clear(a, b) and (not self.plan.windows or self.plan.panes.crossing(a, b) is not None)

    def is_floor(self, tile: Tile) -> bool:
        if not self.plan.holds(tile) or tile in self.plan.solid_tiles:
            return False
        door = self.plan.doors_by_tile.get(tile)
        return door is None or door.span is not None or tile not in self.closed_doors

    def fits(self, at: Tile, size: int) -> bool:
        """Whether all of a footprint is floor, with no wall through it (G5)."""
        tiles = footprint(at, size)
        return all(map(self.is_floor, tiles)) and all(self.passable(at, tile) for tile in tiles)

    def can_step(self, start: Tile, end: Tile, size: int = 1) -> bool:
        """Whether one step leads there, for a creature of this size (G3, G5)."""
        return end in self.steps_from(start, size)

    def adjacent(self, at: Tile, size: int = 1) -> list[Tile]:
        """Where one step leads, as a list."""
        return list(self.steps_from(at, size))

    @cached_on_board(most=1 << 15)
    def steps_from(self, at: Tile, size: int) -> tuple[Tile, ...]:
        """Where one step leads, in reading order."""
        plan, around = self.plan, neighbors(at)
        if size == 1 and plan.holds(at) and not any(it.on((at, *around)) for it in (plan.barriers, plan.panes)):
            return tuple(filter(plan.holds, around))
        return tuple(
            end
            for end in around
            if self.fits(end, size) and all(map(self.passable, footprint(at, size), footprint(end, size)))
        )


NO_MAP = Board(FloorPlan(0, 0))
"""The board of an encounter that is played with no map."""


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
    plan = FloorPlan(len(rows[0]), len(rows), solid=tuple(tiles["#"]), difficult=tuple(tiles["~"]), doors=doors)
    return Board(plan, closed=tuple(tiles["+"]))
