"""The one interface through which rules ask about distance, sight and adjacency (G1 to G7).

`Encounter.space` gives it. `GridSpace` answers from a map, and `MaplessSpace` from what the table has said.
"""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from counterturn_domain.engine.model.effects import Area
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.rule import Impossible, Objection, Objections
from counterturn_domain.grid.geometry import Tile, footprint, steps_between
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_domain.values import Value

ARMS_LENGTH = 5
PLACED = ("burst", "square")
"""The shapes that lie on a chosen tile. The others start from their owner."""


class Body(Protocol):
    """What space needs to know of a combatant."""

    @property
    def id(self) -> str: ...
    @property
    def side(self) -> str: ...
    @property
    def at(self) -> Tile: ...
    @property
    def size(self) -> int: ...
    @property
    def tiles(self) -> tuple[Tile, ...]: ...
    @property
    def down(self) -> bool: ...
    @property
    def hidden(self) -> bool: ...


B = TypeVar("B", bound=Body)
BodyOrTile = Body | Tile
"""A creature, or one tile."""


class Space(Value, Generic[B]):
    """Where things are, in one state of a fight. To ask "what if", pass a copy of a combatant that is elsewhere."""

    def offers(self, kind: type[Step]) -> bool:
        """Whether this kind of step makes sense here, by what it declares of itself."""
        return self.objection_to(kind) is None

    def objection_to(self, kind: type[Step]) -> Objection | None:
        """Why this kind of step makes no sense here, if it does not."""
        return kind.on_a_map

    def check_step(self, step: Step) -> None:
        """Raises `Impossible` for a step of a kind that makes no sense here."""
        if objection := self.objection_to(type(step)):
            raise Impossible(objection)

    def check_places(self, step: Step) -> None:
        """Raises `Impossible` for a declaration that names tiles where there are none."""

    def enforce(self, objections: Objections) -> Objections:
        """Those objections, which rest on tiles. With no map there are none, and a generator is never run (G56)."""
        return objections

    def refuse(self, impossible: Impossible) -> None:
        """Raises a refusal that rests on tiles, such as that none was named. With no map it does nothing (G56)."""
        raise impossible

    def places(self, tiles: Sequence[Tile]) -> Sequence[Tile]:
        """Where something can be put, given the tiles that would do. With no map that is only `NOWHERE`."""
        return tiles

    def nearby(self, one: Body, feet: int) -> Sequence[B]:
        """At least all whom `one` could reach within so many feet. It is quick, and heeds no wall."""
        raise NotImplementedError

    def distance(self, one: Body, to: BodyOrTile) -> int | None:
        """The feet along the shortest clear line, or None if there is no such line (G2, G5)."""
        raise NotImplementedError

    def within(self, one: Body, to: BodyOrTile, reach: int) -> bool:
        """Whether there is known to be a clear line of no more than `reach` feet. Reactions and auras ask this."""
        raise NotImplementedError

    def reaches(self, one: Body, to: BodyOrTile, reach: int) -> bool:
        """Whether something that `one` declares can go that far. With no map, its word is trusted (G56)."""
        raise NotImplementedError

    def remoteness(self, one: Body, other: Body) -> int:
        """A number by which to list others, the likeliest to be dealt with first."""
        return steps_between(one.at, other.at)

    def adjacent(self, one: Body, to: BodyOrTile) -> bool:
        """Whether it is one step away, or underfoot (G3)."""
        return self.within(one, to, ARMS_LENGTH)

    def sees(self, watcher: Body, other: Body) -> bool:
        """Whether `watcher` is up and sees `other`, who is no hidden enemy, by a clear line and light (G7, G28)."""
        raise NotImplementedError

    def shows(self, watcher: Body, other: Body) -> bool:
        """Whether the watcher's side knows of `other` through it. With no map, it does even if the watcher is down."""
        raise NotImplementedError

    def watches(self, watcher: Body, other: Body) -> bool:
        """Whether `other` is in such plain sight that it cannot try to hide (G42)."""
        return self.sees(watcher, other)

    def sight_of(self, side: str) -> Callable[[Tile], bool]:
        """A test of whether anybody of this side has a tile in sight."""
        raise NotImplementedError

    def is_lit(self, one: Body) -> bool:
        """Whether any of a creature is in the light (G28)."""
        return True

    def view_of(self, side: str) -> TileSet:
        """All the tiles that pass `sight_of`."""
        raise NotImplementedError

    def tiles_within(self, of: BodyOrTile, reach: int) -> Sequence[Tile]:
        """The tiles with a clear line of no more than `reach` feet, in reading order."""
        raise NotImplementedError

    def tiles_of(self, area: Area, owner: Body | None, at: Tile) -> Sequence[Tile]:
        """The tiles that an area covers, up to any wall. It lies on `at`, or starts from its owner and points there."""
        raise NotImplementedError

    def inside(self, area: Area, owner: Body, at: Tile) -> list[B]:
        """Those who are in that area, if only in part."""
        raise NotImplementedError

    def aims_catching(self, area: Area, owner: Body, other: Body) -> Sequence[Tile]:
        """The tiles at which an area could be aimed so that `other` is in it, whatever the range."""
        raise NotImplementedError

    def steps_from(self, at: Tile, size: int = 1) -> Sequence[Tile]:
        """Where one step can take a creature of this size, whoever stands there, in reading order (G3, G5)."""
        raise NotImplementedError

    def straight_runs(self, one: Body, steps: int) -> Sequence[tuple[Tile, ...]]:
        """Each path of 2 to `steps` steps in one direction, whoever stands on it, the shortest first."""
        raise NotImplementedError

    def standing_on(self, mover: Body, at: Tile) -> list[B]:
        """Those whom `mover` would overlap there, less the down."""
        raise NotImplementedError

    def vacant(self, mover: Body, at: Tile) -> bool:
        """Whether all of the mover's footprint would be floor with nobody standing on it (G3)."""
        raise NotImplementedError

    def has_room(self, one: Body, at: Tile) -> bool:
        """Whether a combatant could be displaced to this tile."""
        return at in self.steps_from(one.at, one.size) and not self.standing_on(one, at)

    def nearest_vacant(self, mover: Body) -> Tile | None:
        """Where a combatant goes to make way (G4)."""
        raise NotImplementedError


def newly_covered(mover: Body, start: Tile) -> set[Tile]:
    """The tiles that a mover covers, and did not cover at `start`."""
    return set(mover.tiles) - set(footprint(start, mover.size))


def nearest_tile(one: Body, to: Tile) -> Tile:
    """The tile of a creature that is nearest to another tile (G5)."""
    return min(one.tiles, key=lambda tile: abs(tile[0] - to[0]) + abs(tile[1] - to[1]))


def closest_tiles(one: Body, other: Body) -> tuple[Tile, Tile]:
    """A tile of each of two creatures, as close as can be. A straight pair is preferred to a diagonal one (G5)."""
    pairs = ((a, b) for a in one.tiles for b in other.tiles)
    return min(pairs, key=lambda p: (steps_between(*p), abs(p[0][0] - p[1][0]) + abs(p[0][1] - p[1][1])))
