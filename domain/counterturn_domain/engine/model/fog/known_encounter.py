"""An encounter whose map is only what a side has explored (G36)."""

from collections.abc import Callable, Sequence

from msgspec.structs import astuple

from counterturn_domain.engine.model.dungeon.fallen import Fallen
from counterturn_domain.engine.model.dungeon.memory import KnownMap
from counterturn_domain.engine.model.grid_space import GridSpace
from counterturn_domain.engine.model.space import Body, BodyOrTile, Space
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_domain.values import Value, cached_property


class Sight(Value):
    """What a side can tell by looking, whatever it has explored."""

    truth: Space[Combatant]
    explored: KnownMap
    lookers: dict[str, Tile]
    """Where each of its own stands, less the down."""


class KnownSpace(GridSpace[Combatant], kw_only=True):
    """The space of the map that a side knows, in which the unexplored is open floor.

    A line from where one of its own stands is the exception: anybody can tell whether that is clear, even if the wall
    that stops it is on no explored tile. No such line leads to an unexplored tile.
    """

    sight: Sight

    def _looks(self, one: BodyOrTile) -> bool:
        return not isinstance(one, tuple) and self.sight.lookers.get(one.id) == one.at

    def _is_plain(self, one: Body, other: Body) -> bool:
        """Whether one of two is looking, and the other is not merely supposed to be somewhere."""
        if not self._looks(one):
            one, other = other, one
            if not self._looks(one):
                return False
        return (there := self.fighters.get(other.id)) is not None and there.at == other.at

    def distance(self, one: Body, to: BodyOrTile) -> int | None:
        if not isinstance(to, tuple):
            return self.sight.truth.distance(one, to) if self._is_plain(one, to) else super().distance(one, to)
        if self._looks(one):
            return self.sight.truth.distance(one, to) if to in self.sight.explored.tiles else None
        return super().distance(one, to)

    def within(self, one: Body, to: BodyOrTile, reach: int) -> bool:
        if not isinstance(to, tuple):
            return (
                self.sight.truth.within(one, to, reach) if self._is_plain(one, to) else super().within(one, to, reach)
            )
        if self._looks(one):
            return self.sight.truth.within(one, to, reach) and to in self.sight.explored.tiles
        return super().within(one, to, reach)

    def sees(self, watcher: Body, other: Body) -> bool:
        return self.sight.truth.sees(watcher, other) if self._is_plain(watcher, other) else super().sees(watcher, other)

    reaches, shows = within, sees

    def tiles_within(self, of: BodyOrTile, reach: int) -> Sequence[Tile]:
        if not self._looks(of):
            return super().tiles_within(of, reach)
        return self.sight.explored.tiles.among(self.sight.truth.tiles_within(of, reach))

    def sight_of(self, side: str) -> Callable[[Tile], bool]:
        return self.sight.truth.sight_of(side) if self._is_own(side) else super().sight_of(side)

    def view_of(self, side: str) -> TileSet:
        return self.sight.truth.view_of(side) if self._is_own(side) else super().view_of(side)

    def _is_own(self, side: str) -> bool:
        return any(one.side == side and one.id in self.sight.lookers for one in self.fighters.values())


class KnownEncounter(Encounter, kw_only=True, dict=True, gc=True):
    """An encounter as a side under fog knows it. It is never stored."""

    sight: Sight
    fallen: tuple[Fallen, ...] = ()
    """Those that it only remembers. They are not among `fighters`, so nothing can be aimed at them."""

    @cached_property
    def space(self) -> Space[Combatant]:
        return KnownSpace(*astuple(super().space), sight=self.sight)
