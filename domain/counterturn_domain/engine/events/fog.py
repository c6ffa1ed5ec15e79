"""Changes to the fog, and to what a side remembers (G36, G37)."""

from msgspec.structs import replace

from counterturn_domain.engine.model.dungeon.memory import MapMemory, Outdated
from counterturn_domain.engine.model.event import Event
from counterturn_domain.engine.model.state import Encounter, Memory, Things
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.grid.strips import Strip, strips_of, tiles_of


class FogSet(Event, tag="fog_set"):
    """The GM has turned the fog on or off."""

    on: bool

    def change(self, state: Encounter) -> Encounter:
        return replace(state, dungeon=replace(state.dungeon, fog=self.on))


class Remembered(Event, tag="remembered"):
    """A side's memory has gained or lost tiles. Each other field replaces its part of that memory, unless it is None.

    No side is told: what it has in sight it knows already, and the moment at which that is written down is no news.
    """

    scope = "gm"

    side: str
    gained: tuple[Strip, ...] = ()
    lost: tuple[Strip, ...] = ()
    opened: tuple[Tile, ...] | None = None
    locked: tuple[Tile, ...] | None = None
    outdated: Outdated | None = None
    things: Things | None = None

    @classmethod
    def between(cls, side: str, width: int, old: Memory, new: Memory) -> "Remembered":
        """The event that turns one memory into another."""
        was, now = tiles_of(width, old.map.tiles), tiles_of(width, new.map.tiles)
        return cls(
            side,
            strips_of(now - was),
            strips_of(was - now),
            None if new.map.opened == old.map.opened else new.map.opened,
            None if new.map.locked == old.map.locked else new.map.locked,
            None if new.map.outdated == old.map.outdated else new.map.outdated,
            None if new.things == old.things else new.things,
        )

    def change(self, state: Encounter) -> Encounter:
        old, width = state.memories.get(self.side, Memory()), state.board.plan.width
        tiles = old.map.tiles
        if self.gained or self.lost:
            tiles = strips_of(tiles_of(width, tiles + self.gained) - tiles_of(width, self.lost))
        known = MapMemory(
            tiles,
            old.map.opened if self.opened is None else self.opened,
            old.map.locked if self.locked is None else self.locked,
            old.map.outdated if self.outdated is None else self.outdated,
        )
        memory = Memory(old.map if known == old.map else known, old.things if self.things is None else self.things)
        return replace(state, memories=state.memories | {self.side: memory})
