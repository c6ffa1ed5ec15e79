"""The part of a map that only the GM changes, and what stands between two of its tiles."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import TypeVar, cast
from weakref import WeakValueDictionary

from msgspec.structs import astuple

from counterturn_domain.grid.answers import Answers
from counterturn_domain.grid.barriers import Barrier, Barriers
from counterturn_domain.grid.geometry import Segment, Tile, footprint, neighbors, outline, tiles_under
from counterturn_domain.values import Digest, Value, cached_property

MOST_WALLS = 20_000
MOST_DOORS = 2_000

Index = TypeVar("Index")

_MAPS_IN_USE = WeakValueDictionary[tuple[object, ...], Callable[[frozenset[Tile] | None], Answers]]()
"""Lets tables with equal maps share their answers, for as long as one of them is open."""


def _index(build: Callable[["FloorPlan"], Index]) -> Callable[["FloorPlan"], Index]:
    """Caches one of a plan's large indexes as an answer, since a table's history holds every plan that it has had."""

    def lookup(plan: "FloorPlan") -> Index:
        built = plan.indexes.to(build)
        if (index := built.get(())) is None:
            index = built[()] = build(plan)
        return cast("Index", index)

    return lookup


class Backdrop(Value):
    """A picture under the grid."""

    digest: Digest
    corners: Segment
    """Where its top left and bottom right corners lie on the grid."""


class Door(Value):
    """A door, which either fills a tile or hangs along a `span` between tiles."""

    at: Tile
    """Names the door. Without a `span`, it fills this tile."""
    span: Segment | None = None


class FloorPlan(Value, cache_hash=True, dict=True, gc=True):
    """The part of a map that only the GM changes: its size, ground and walls, and its doors and windows."""

    width: int
    height: int
    solid: tuple[Tile, ...] = ()
    difficult: tuple[Tile, ...] = ()
    walls: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    windows: tuple[Segment, ...] = ()
    """They stop steps, and no other line."""
    picture: Backdrop | None = None

    @cached_property
    def answers_by_closed_doors(self) -> Callable[[frozenset[Tile] | None], Answers]:
        """What its boards remember, for the latest few ways that the doors stood. Closing one again costs nothing."""
        fresh = lru_cache(maxsize=9)(lambda _: Answers())
        return _MAPS_IN_USE.setdefault(astuple(self), fresh)

    @cached_property
    def indexes(self) -> Answers:
        """What has been worked out that holds however the doors stand."""
        return self.answers_by_closed_doors(None)

    def holds(self, tile: Tile) -> bool:
        """Whether a tile is on the map."""
        return 0 <= tile[0] < self.width and 0 <= tile[1] < self.height

    def doors_near(self, at: Tile, size: int) -> Sequence[Door]:
        """The doors that lie on a footprint's tiles or their neighbors, in the order listed."""
        if size == 1:
            return self._doors_around.get(at, ())
        near = {door for tile in footprint(at, size) for door in self._doors_around.get(tile, ())}
        return [door for door in self.doors if door in near]

    @property
    @_index
    def _doors_around(self) -> dict[Tile, list[Door]]:
        around: dict[Tile, list[Door]] = {}
        for door in self.doors:
            under = tiles_under(door.span, (self.width, self.height)) if door.span else (door.at,)
            for tile in {near for one in under for near in (one, *neighbors(one))}:
                around.setdefault(tile, []).append(door)
        return around

    @cached_property
    def solid_tiles(self) -> frozenset[Tile]:
        return frozenset(self.solid)

    @cached_property
    def difficult_tiles(self) -> frozenset[Tile]:
        return frozenset(self.difficult)

    @cached_property
    def doors_by_tile(self) -> dict[Tile, Door]:
        return {door.at: door for door in self.doors}

    @property
    @_index
    def barriers(self) -> Barriers:
        spans = {door.at: door.span for door in self.doors if door.span}
        return Barriers((self.width, self.height), self._segments(), spans)

    @property
    @_index
    def panes(self) -> Barriers:
        return Barriers((self.width, self.height), ((window, None) for window in self.windows), {})

    def _segments(self) -> Iterator[Barrier]:
        for tile in self.solid:
            yield from ((side, None) for side in outline(tile))
        for door in self.doors:
            yield from ((side, door.at) for side in ((door.span,) if door.span else outline(door.at)))
        yield from ((wall, None) for wall in self.walls)
