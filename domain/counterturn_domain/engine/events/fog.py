"""Changes to the fog, and to what a side remembers (G36, G37)."""

from msgspec.structs import replace

from counterturn_domain.engine.model.dungeon.memory import MapMemory, Outdated
from counterturn_domain.engine.model.event import Event
from counterturn_domain.engine.model.fog.changes import changed, differences
from counterturn_domain.engine.model.state import Encounter, Memory, Things
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.grid.strips import Strip, strips_of, tiles_of

_NO_THINGS = Things()


class FogSet(Event, tag="fog_set"):
    """The GM has turned the fog on or off."""

    on: bool

    def change(self, state: Encounter) -> Encounter:
        return replace(state, dungeon=replace(state.dungeon, fog=self.on))


class Remembered(Event, tag="remembered"):
    """A side's memory has changed. It holds only the changes, so a log grows no faster than what is seen.

    No side is told: what it has in sight it knows already, and the moment at which that is written down is no news.
    """

    scope = "gm"

    side: str
    gained: tuple[Strip, ...] = ()
    lost: tuple[Strip, ...] = ()
    swung: tuple[Tile, ...] = ()
    """The doors that it now takes to be open and did not, or the other way round."""
    turned: tuple[Tile, ...] = ()
    """The same for being locked."""
    outdated: Outdated = ()
    renewed: tuple[Tile, ...] = ()
    """The tiles that are no longer outdated."""
    things: Things = _NO_THINGS
    """Those that are new to it, or different."""
    forgotten: Things = _NO_THINGS

    @classmethod
    def between(cls, side: str, width: int, old: Memory, new: Memory) -> "Remembered":
        """The event that turns one memory into another."""
        was, now = tiles_of(width, old.map.tiles), tiles_of(width, new.map.tiles)
        stale, still = dict(old.map.outdated), dict(new.map.outdated)
        return cls(
            side,
            strips_of(now - was),
            strips_of(was - now),
            _in_just_one(old.map.opened, new.map.opened),
            _in_just_one(old.map.locked, new.map.locked),
            tuple([pair for pair in new.map.outdated if pair[0] not in stale]),
            tuple([tile for tile in stale if tile not in still]),
            *differences(old.things, new.things),
        )

    def change(self, state: Encounter) -> Encounter:
        old, width = state.memories.get(self.side, Memory()), state.board.plan.width
        tiles, things, renewed = old.map.tiles, old.things, set(self.renewed)
        if self.gained or self.lost:
            tiles = strips_of(tiles_of(width, tiles + self.gained) - tiles_of(width, self.lost))
        if self.things != _NO_THINGS or self.forgotten != _NO_THINGS:
            things = changed(things, self.things, self.forgotten)
        known = MapMemory(
            tiles,
            _in_just_one(old.map.opened, self.swung),
            _in_just_one(old.map.locked, self.turned),
            (*self.outdated, *(pair for pair in old.map.outdated if pair[0] not in renewed)),
        )
        memory = Memory(old.map if known == old.map else known, things)
        return replace(state, memories=state.memories | {self.side: memory})


def _in_just_one(some: tuple[Tile, ...], others: tuple[Tile, ...]) -> tuple[Tile, ...]:
    return tuple(sorted(set(some) ^ set(others)))
