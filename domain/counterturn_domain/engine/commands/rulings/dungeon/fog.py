"""The GM turns the fog on or off, and reveals or covers parts of the map (G37)."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import Meta

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext
from counterturn_domain.engine.events import FogSet, Remembered
from counterturn_domain.engine.forms import Form, FormField, choice
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.memory import without
from counterturn_domain.engine.model.fog.recall import fogged_sides, recalled, remembered
from counterturn_domain.engine.model.fog.things import things_off
from counterturn_domain.engine.model.state import Encounter, Memory
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import G37
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.grid.rooms import room_around
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_domain.values import Word

MOST_BRUSHED = 4_000
"""The most tiles that one ruling names."""


class SetFog(Ruling, tag="fog"):
    """Turns the fog on or off. What was explored is kept meanwhile."""

    needs_map = True
    group = "Map"

    on: bool

    def enact(self, play: Play) -> Frames:
        if play.state.dungeon.fog == self.on:
            raise G37.rules_out(f"The fog is {'on' if self.on else 'off'} already")
        play.emit(FogSet(self.on))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "turns the fog on" if self.on else "turns the fog off, which shows the whole map"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        fog = context.state.dungeon.fog
        yield Form(cls(not fog), "Turn the fog off" if fog else "Turn the fog on")


class BrushRuling(Ruling):
    """The base of revealing and covering. It is about `tiles`, and all of the `room` that holds a tile."""

    needs_map = True
    group = "Map"
    scope = "gm"
    verb: ClassVar[str]

    tiles: Annotated[tuple[Tile, ...], Meta(max_length=MOST_BRUSHED)] = ()
    room: Tile | None = None
    side: Word = PARTY

    def changed(self, state: Encounter, tiles: TileSet) -> Memory:
        """The side's memory after the ruling."""
        raise NotImplementedError

    def enact(self, play: Play) -> Frames:
        state = play.state
        if not state.dungeon.fog:
            raise G37.rules_out("The fog is off, so everybody sees the whole map")
        if self.side not in fogged_sides(state):
            raise G37.rules_out(f"No player is on the side {self.side!r}, so it knows the whole map")
        new = self.changed(state, self._chosen(state))
        play.emit(Remembered.between(self.side, state.board.plan.width, remembered(state, self.side), new))
        return ()

    def _chosen(self, state: Encounter) -> TileSet:
        plan = state.board.plan
        if not (self.tiles or self.room):
            raise G37.rules_out(f"Choose a room or some tiles to {self.verb}")
        for tile in (*self.tiles, self.room) if self.room else self.tiles:
            if not plan.holds(tile):
                raise G37.rules_out(f"{list(tile)} is not on the map")
        if self.room is None:
            return TileSet.of(plan.width, self.tiles)
        if not (room := room_around(plan, self.room)):
            raise G37.rules_out(f"{list(self.room)} is in a wall or a doorway. Choose a tile inside the room")
        return room | TileSet.of(plan.width, self.tiles)

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        count = len(set(self.tiles))
        what = f"the room at {list(self.room)}" if self.room else f"{count} tile{'s' * (count != 1)}"
        return f"{self.verb}s {what} for the {self.side}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if sides := fogged_sides(context.state):
            whom = (choice("side", "For", sides),) if len(sides) > 1 else ()
            label = cls.verb.capitalize()
            yield Form(cls(), f"{label} a room", (FormField("room", "Any tile of the room", "tile"), *whom))
            yield Form(cls(), f"{label} tiles", (FormField("tiles", "Tiles", "tiles"), *whom))


class RevealMap(BrushRuling, tag="reveal_map"):
    """Shows a side some of the map as it is now, with the doors and the things there, but no creature."""

    verb = "reveal"

    def changed(self, state: Encounter, tiles: TileSet) -> Memory:
        """While the GM sets up, what the side happens to see is left out, since its tokens may yet be moved."""
        return recalled(state, self.side, tiles, looking=state.phase != "staging")


class CoverMap(BrushRuling, tag="cover_map"):
    """Makes a side forget some of the map. What it has in sight stays shown."""

    verb = "cover"

    def changed(self, state: Encounter, tiles: TileSet) -> Memory:
        old = remembered(state, self.side)
        return Memory(without(old.map, tiles), things_off(old.things, tiles))

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"{super().phrase(state, name, openly=openly)}, but for what is in its sight"
