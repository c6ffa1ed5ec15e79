"""Changes to chests, to what a sheet holds of coins and loot, to the notes on rooms, and to who is off the map."""

from msgspec.structs import replace

from counterturn_domain.engine.events.records import Affected
from counterturn_domain.engine.model.dungeon.chests import Chest
from counterturn_domain.engine.model.dungeon.rooms import Room
from counterturn_domain.engine.model.event import Event, SubjectEvent
from counterturn_domain.engine.model.state import Absentee, Encounter


class ChestSet(Event, tag="chest_set"):
    """The chest on a tile is now like this, or is `gone`. A side learns of it by what it then sees."""

    scope = "gm"

    chest: Chest
    gone: bool = False

    def change(self, state: Encounter) -> Encounter:
        chests = {chest.at: chest for chest in (*state.dungeon.chests, self.chest)}
        if self.gone:
            del chests[self.chest.at]
        return replace(state, dungeon=replace(state.dungeon, chests=tuple(chests.values())))


class Found(Affected, tag="found"):
    """A combatant has learned what is in a chest or on a body, or that a chest is locked."""

    scope = "side"


class LootSet(SubjectEvent, tag="loot_set"):
    """A combatant's sheet now has these coins and this loot."""

    scope = "side"

    coins: int = 0
    loot: tuple[str, ...] = ()

    def change(self, state: Encounter) -> Encounter:
        one = state.fighters[self.who]
        one = replace(one, sheet=replace(one.sheet, coins=self.coins, loot=self.loot))
        return replace(state, fighters=state.fighters | {self.who: one})


class RoomSet(Event, tag="room_set"):
    """The note on a tile is now like this, or is `gone`."""

    scope = "gm"

    room: Room
    gone: bool = False

    def change(self, state: Encounter) -> Encounter:
        rooms = {room.at: room for room in (*state.dungeon.rooms, self.room)}
        if self.gone:
            del rooms[self.room.at]
        return replace(state, dungeon=replace(state.dungeon, rooms=tuple(rooms.values())))


class RoomEntered(RoomSet, tag="room_entered"):
    """The party has set foot in a room for the first time, and the GM is told its note."""


class AbsenteeSet(Event, tag="absentee_set"):
    """Somebody is now waiting off the map like this, or is `gone` from there."""

    scope = "gm"

    absentee: Absentee
    gone: bool = False

    def change(self, state: Encounter) -> Encounter:
        absent = {it.one.id: it for it in (*state.absent, self.absentee)}
        if self.gone:
            del absent[self.absentee.one.id]
        return replace(state, absent=tuple(absent.values()))
