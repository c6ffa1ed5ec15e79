"""Rulings on the notes that are pinned to rooms (G51)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import RulingContext
from counterturn_domain.engine.commands.rulings.dungeon.chests import TO_TILE, check_part, one_of
from counterturn_domain.engine.commands.rulings.dungeon.traps import MapRuling
from counterturn_domain.engine.events import RoomSet
from counterturn_domain.engine.forms import Form, FormField, text
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.dungeon.rooms import MOST_ROOMS, Room
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.grid.geometry import Tile


class PinNote(MapRuling, tag="room"):
    """Pins a note to a room, written as in a file. It takes the place of the one on its tile, if there is one."""

    room: Room

    def enact(self, play: Play) -> Frames:
        check_part(play.state, Dungeon(rooms=(self.room,)))
        if len({self.room.at, *(room.at for room in play.state.dungeon.rooms)}) > MOST_ROOMS:
            raise GM.rules_out(f"A map has at most {MOST_ROOMS} notes")
        play.emit(RoomSet(self.room))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"pins a note at {list(self.room.at)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        fields = FormField("room.at", "Where", "tile"), text("room.name", "Room", optional=True)
        yield Form(cls(Room((0, 0))), "Pin a note to a room", (*fields, text("room.notes", "Note")))


def _note_at(state: Encounter, at: Tile) -> Room:
    if (room := next((room for room in state.dungeon.rooms if room.at == at), None)) is None:
        raise GM.rules_out(f"There is no note at {list(at)}")
    return room


class MoveNote(MapRuling, tag="move_room"):
    """Pins the note that is `at` a tile to another."""

    at: Tile
    to: Tile

    def enact(self, play: Play) -> Frames:
        moved = replace(_note_at(play.state, self.at), at=self.to)
        check_part(play.state, Dungeon(rooms=(moved,)))
        if any(room.at == self.to for room in play.state.dungeon.rooms):
            raise GM.rules_out(f"There is a note at {list(self.to)} already")
        play.emit(RoomSet(Room(self.at), gone=True))
        play.emit(RoomSet(moved))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"moves the note at {list(self.at)} to {list(self.to)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if rooms := context.state.dungeon.rooms:
            which = one_of("Note", ((it.at, it.name) for it in rooms))
            yield Form(cls(rooms[0].at, (0, 0)), "Move a room's note", (which, TO_TILE))


class RemoveNote(MapRuling, tag="remove_room"):
    """Removes the note that is pinned `at` a tile."""

    at: Tile

    def enact(self, play: Play) -> Frames:
        play.emit(RoomSet(Room(_note_at(play.state, self.at).at), gone=True))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"removes the note at {list(self.at)}"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if rooms := context.state.dungeon.rooms:
            yield Form(cls(rooms[0].at), "Remove a room's note", (one_of("Note", ((it.at, it.name) for it in rooms)),))
