"""Changes to traps, to doors and to the map itself. A side learns of each by what it then knows or sees."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec.structs import replace

from counterturn_domain.engine.model.dungeon.doors import DoorDetails
from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.engine.model.event import Event, SubjectEvent
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.floor_plan import Door
from counterturn_domain.grid.geometry import Segment, Tile

T = TypeVar("T")


class TrapSet(Event, tag="trap_set"):
    """A trap is now like this, or is `gone`."""

    scope = "gm"

    trap: Trap
    gone: bool = False

    def change(self, state: Encounter) -> Encounter:
        traps = {trap.id: trap for trap in (*state.dungeon.traps, self.trap)}
        if self.gone:
            del traps[self.trap.id]
        return replace(state, dungeon=replace(state.dungeon, traps=tuple(traps.values())))


class TrapSprung(SubjectEvent, tag="trap_sprung"):
    """A combatant has set off a trap. What that does follows in events of their own."""

    name: str
    rule: str
    tell: str = ""
    """The GM's text, of tiles that do no more than give it."""


class DoorDetailsSet(Event, tag="door_details_set"):
    """A door now has these details, or none if they say nothing."""

    scope = "gm"

    details: DoorDetails

    def change(self, state: Encounter) -> Encounter:
        doors = {door.at: door for door in (*state.dungeon.doors, self.details)}
        if self.details == DoorDetails(self.details.at):
            del doors[self.details.at]
        return replace(state, dungeon=replace(state.dungeon, doors=tuple(doors.values())))


class MapChanged(Event, tag="map_changed", kw_only=True):
    """The map has changed. First go what is `cleared` to plain floor and all that is named `gone`."""

    scope = "gm"

    cleared: tuple[Tile, ...] = ()
    walls_gone: tuple[Segment, ...] = ()
    windows_gone: tuple[Segment, ...] = ()
    doors_gone: tuple[Tile, ...] = ()
    solid: tuple[Tile, ...] = ()
    difficult: tuple[Tile, ...] = ()
    walls: tuple[Segment, ...] = ()
    windows: tuple[Segment, ...] = ()
    doors: tuple[Door, ...] = ()
    """They are closed."""

    def change(self, state: Encounter) -> Encounter:
        board, plan, gone = state.board, state.board.plan, set(self.doors_gone)
        plan = replace(
            plan,
            solid=_changed(plan.solid, self.cleared, self.solid),
            difficult=_changed(plan.difficult, self.cleared, self.difficult),
            walls=_changed(plan.walls, self.walls_gone, self.walls),
            windows=_changed(plan.windows, self.windows_gone, self.windows),
            doors=_changed(plan.doors, (door for door in plan.doors if door.at in gone), self.doors),
        )
        closed = _changed(board.closed, gone, [door.at for door in self.doors])
        dungeon = replace(state.dungeon, doors=tuple([door for door in state.dungeon.doors if door.at not in gone]))
        return replace(state, board=Board(plan, closed, _changed(board.locked, gone, ())), dungeon=dungeon)


def _changed(things: tuple[T, ...], gone: Iterable[T], new: Iterable[T]) -> tuple[T, ...]:
    dropped = set(gone)
    return (*(it for it in things if it not in dropped), *new)
