"""Works out the events that keep the sides' memories, as other events change what they see (G36)."""

from collections.abc import Iterable, Iterator

from counterturn_domain.engine.events.combatants import GaugeChanged, InitiativeSet
from counterturn_domain.engine.events.encounter import PromptClosed, Prompted, TurnBegan, TurnEnded, TurnYielded
from counterturn_domain.engine.events.fog import Remembered
from counterturn_domain.engine.model.event import Event
from counterturn_domain.engine.model.fog.apparent import apparent_board
from counterturn_domain.engine.model.fog.recall import fogged_sides, recalled, remembered
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.table import Table
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.grid.strips import tiles_of
from counterturn_domain.grid.surroundings import differing

_CHANGE_NO_SIGHT = frozenset(
    {GaugeChanged, InitiativeSet, PromptClosed, Prompted, Remembered, TurnBegan, TurnEnded, TurnYielded}
)


def may_change_sight(event: Event) -> bool:
    """Whether an event could take anything out of a side's sight, or change what it is looking at."""
    return type(event) not in _CHANGE_NO_SIGHT and type(event).change is not Event.change


def remembering_sides(table: Table, sender: str) -> tuple[str, ...]:
    """The sides that remember what they see during a seat's command. Nobody does while the GM sets up."""
    sides = fogged_sides(table.encounter)
    if table.encounter.phase != "staging":
        return sides
    seat = table.seats.get(sender)
    return (table.side_of(seat),) if sides and seat and seat.role == "player" else ()


def memories_due(state: Encounter, sides: Iterable[str]) -> list[Remembered]:
    """The events that write down what these sides have in sight, and do not remember yet."""
    return [
        Remembered.between(side, state.board.plan.width, old, new)
        for side in sides
        if (new := recalled(state, side)) is not (old := remembered(state, side))
    ]


def memories_outdated(before: Encounter, after: Encounter) -> Iterator[Remembered]:
    """The events that keep explored tiles as they were, where the map has just changed. Seeing one again ends that."""
    for side, memory in after.memories.items():
        old, new = apparent_board(before, side).plan, apparent_board(after, side).plan
        if old is not new:
            kept = dict(memory.map.outdated)
            changed = differing(old, new, tiles_of(old.width, memory.map.tiles))
            if outdated := tuple([pair for pair in changed if pair[0] not in kept]):
                yield Remembered(side, outdated=outdated)


def lock_found(state: Encounter, side: str, door: Tile) -> Remembered:
    """The event by which a side learns that a door is locked."""
    return Remembered(side, turned=() if door in remembered(state, side).map.locked else (door,))
