"""Distance, sight and adjacency with no map, where the table's word is trusted (G56 to G59).

A `Tile` is then no place on a grid. It only tells one spot from another: each combatant has its own, and gets a new one
whenever it moves. So things are dropped, zones lie and moves begin and end on spots as they do on tiles, and a rule
asks "what if" in the same way. Nobody is ever shown one.
"""

from collections.abc import Callable, Sequence

from msgspec.structs import asdict

from counterturn_domain.engine.model.closeness import Closeness, Spot
from counterturn_domain.engine.model.effects import Area
from counterturn_domain.engine.model.space import ARMS_LENGTH, PLACED, B, Body, BodyOrTile, Space
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.rule import Impossible, Objection, Objections
from counterturn_domain.engine.rulebook import G56
from counterturn_domain.grid.geometry import NOWHERE, Tile
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_domain.values import Value

TAKES_IN_ALL = 30
"""Whatever reaches this many feet takes in everybody. Anything shorter takes in those who are close (G58)."""

_WIDEST = 4
_OF_TILES = ("at", "to", "path", "tiles")


def spot_of(entry: int, event: int) -> Tile:
    """The spot that is named after an event. No footprint on it overlaps that on another."""
    return entry * _WIDEST, event * _WIDEST


class MaplessSpace(Space[B]):
    """The space of an encounter that is played with miniatures, or by description."""

    fighters: dict[str, B]
    closeness: Closeness

    def objection_to(self, kind: type[Step]) -> Objection | None:
        return G56.rules_out("There is no map, so that cannot be done").objection if kind.needs_map else None

    def check_places(self, step: Step) -> None:
        if _names_a_tile(step):
            raise G56.rules_out("There is no map, so name no tile or path")

    def enforce(self, objections: Objections) -> Objections:
        return ()

    def refuse(self, impossible: Impossible) -> None:
        pass

    def places(self, tiles: Sequence[Tile]) -> Sequence[Tile]:
        return (NOWHERE,)

    def nearby(self, one: Body, feet: int) -> Sequence[B]:
        return list(self.fighters.values())

    def distance(self, one: Body, to: BodyOrTile) -> int | None:
        return 0

    def reaches(self, one: Body, to: BodyOrTile, reach: int) -> bool:
        return True

    def within(self, one: Body, to: BodyOrTile, reach: int) -> bool:
        if isinstance(to, tuple) or one.id == to.id:
            return True
        for spot, other in ((self._supposed(one), to.id), (self._supposed(to), one.id)):
            if spot and (other in spot.near or other in spot.beyond):
                return other in spot.near
        return reach >= TAKES_IN_ALL or (reach >= ARMS_LENGTH and to.id in self.closeness.of(one.id))

    def _supposed(self, one: Body) -> Spot | None:
        """The end of a move on which this copy of a combatant stands, if the combatant itself is elsewhere."""
        real = self.fighters.get(one.id)
        return self.closeness.spot(one.at) if real and real.at != one.at else None

    def remoteness(self, one: Body, other: Body) -> int:
        """Those who are close come first. Among equals: whom it is fighting, then its attackers, the latest first."""
        fighting = self.closeness.fighting
        attackers = (who for who, target in reversed(fighting.items()) if target == one.id)
        likely = [one.id, fighting.get(one.id), *attackers]
        place = likely.index(other.id) if other.id in likely else len(likely)
        return place if self.adjacent(one, other) else place + len(likely) + 1

    def sees(self, watcher: Body, other: Body) -> bool:
        return not watcher.down and self.shows(watcher, other)

    def shows(self, watcher: Body, other: Body) -> bool:
        if other.hidden and other.side != watcher.side:
            return False
        return not ((spot := self._supposed(other)) and spot.unseen)

    def watches(self, watcher: Body, other: Body) -> bool:
        return self.sees(watcher, other) and self.adjacent(watcher, other)

    def sight_of(self, side: str) -> Callable[[Tile], bool]:
        present = any(one.side == side for one in self.fighters.values())
        return lambda _: present

    def view_of(self, side: str) -> TileSet:
        return TileSet(1)

    def tiles_within(self, of: BodyOrTile, reach: int) -> Sequence[Tile]:
        return ()

    def tiles_of(self, area: Area, owner: Body | None, at: Tile) -> Sequence[Tile]:
        caught = [one.at for one in self.inside(area, owner, at)] if owner else []
        return list(dict.fromkeys([*caught, at] if area.shape in PLACED or not caught else caught))

    def inside(self, area: Area, owner: Body, at: Tile) -> list[B]:
        """Those who were listed. An area that nobody aimed takes in the one at its middle, and those close to it."""
        around, everybody = area.shape == "around", self.fighters.values()
        for listing in self.closeness.listings:
            if (listing.at, listing.around) == (at, around):
                return [one for one in everybody if one.id in listing.caught or (around and one.id == owner.id)]
        if (middle := owner if around else next((one for one in everybody if at in one.tiles), None)) is None:
            return []
        radius = {"burst": area.size, "around": area.size, "square": area.size // 10 * 5}.get(area.shape, 0)
        return [one for one in everybody if self.within(middle, one, radius)]

    def aims_catching(self, area: Area, owner: Body, other: Body) -> Sequence[Tile]:
        return ()

    def steps_from(self, at: Tile, size: int = 1) -> Sequence[Tile]:
        return ()

    def straight_runs(self, one: Body, steps: int) -> Sequence[tuple[Tile, ...]]:
        return ()

    def standing_on(self, mover: Body, at: Tile) -> list[B]:
        return []

    def vacant(self, mover: Body, at: Tile) -> bool:
        return True

    def has_room(self, one: Body, at: Tile) -> bool:
        return True

    def nearest_vacant(self, mover: Body) -> Tile | None:
        return mover.at


def _names_a_tile(step: Value) -> bool:
    """Whether it gives a tile or a path, itself or in what it readies."""
    return any(
        _names_a_tile(value) if isinstance(value, Value) else key in _OF_TILES and _is_given(value)
        for key, value in asdict(step).items()
    )


def _is_given(tiles: object) -> bool:
    return isinstance(tiles, tuple) and tiles not in ((), NOWHERE)
