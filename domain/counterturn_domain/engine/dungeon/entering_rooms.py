"""Brings up the GM's note on a room, when the party first sets foot in it (G51)."""

from msgspec.structs import replace

from counterturn_domain.engine.events import Moved, RoomEntered
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.mechanics.upkeep import Stage, Upkeep
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.rooms import Room
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.geometry import Tile, neighbors
from counterturn_domain.grid.surroundings import all_closed

LARGEST_ROOM = 400
STEPS_IN_THE_OPEN = 6


class BringUpNotes(Upkeep, tag="bring_up_notes"):
    """Marks the rooms as entered that the party is in, or has walked through in this command."""

    moment = "command"

    @staticmethod
    def applies(state: Encounter) -> bool:
        return bool(state.dungeon.rooms) and state.in_play and not all(room.entered for room in state.dungeon.rooms)

    @staticmethod
    def run(play: Play, stage: Stage) -> Frames:
        state = play.state
        party = {one.id: one.at for one in state.fighters.values() if one.side == PARTY}
        walked = [event.to for event in stage.events if isinstance(event, Moved) and event.who in party]
        for room in dict.fromkeys(room_of(state, at) for at in dict.fromkeys((*walked, *party.values()))):
            if room and not room.entered:
                play.emit(RoomEntered(replace(room, entered=True)))
        return ()


def room_of(state: Encounter, at: Tile) -> Room | None:
    """The note that goes with a tile, if any does."""
    rooms = {room.at: room for room in state.dungeon.rooms}
    pin = _pins_by_tile(all_closed(state.board.plan), tuple(rooms)).get(at)
    return rooms[pin] if pin else None


@cached_on_board(most=2)
def _pins_by_tile(board: Board, pins: tuple[Tile, ...]) -> dict[Tile, Tile]:
    """For each tile of a room, the nearest pin. The search spreads from all of them at once, so no tile comes twice."""
    found = {pin: (pin, 0) for pin in pins}
    sizes, reached = dict.fromkeys(pins, 1), list(found)
    for tile in reached:  # It grows meanwhile.
        pin, steps = found[tile]
        for onward in neighbors(tile) if sizes[pin] <= LARGEST_ROOM else ():
            if onward not in found and board.passable(tile, onward):
                found[onward] = pin, steps + 1
                sizes[pin] += 1
                reached.append(onward)
    return {at: pin for at, (pin, steps) in found.items() if sizes[pin] <= LARGEST_ROOM or steps <= STEPS_IN_THE_OPEN}
