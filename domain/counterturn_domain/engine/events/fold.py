"""Rebuilds state from events. It knows no rule, so an old log folds the same after a rule is fixed."""

from collections.abc import Sequence

from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.table import Moment, Table

_NO_DUNGEON = Dungeon()
_CHANGE_WHO_HAS_PLAYERS = frozenset(
    {ev.Seated, ev.Unseated, ev.Joined, ev.Left, ev.SheetChanged, ev.Rewound, ev.FogSet, ev.TrapSet, ev.DoorDetailsSet}
)


def fold(table: Table, events: Sequence[ev.Event]) -> Table:
    """The table after one more entry. It equals `apply` event by event, without making a table for each."""
    n = table.n + 1
    table = replace(table, n=n)
    state = table.latest.encounter if table.latest else None
    for event in events:
        if isinstance(event, ev.TableEvent):
            table = event.change_table(_at(table, state))
            state = table.latest.encounter if table.latest else None
        elif state is not None:
            state = event.change(state)
        if type(event) in _CHANGE_WHO_HAS_PLAYERS and state and (state.dungeon != _NO_DUNGEON or state.guest_sides):
            table = _with_guest_sides(_at(table, state))
            state = table.encounter
        if event.cues:
            table = _cued(table, event)
    latest = table.latest
    if latest and state and (latest.n == n or state is not latest.encounter):
        latest = Moment(n, state, latest.earlier if latest.n == n else latest, tuple(events))
    chat = events and isinstance(events[0], ev.CHAT)
    if (
        table.redoable
        and not chat
        and ((latest and latest.n == n) or any(isinstance(event, ev.Rolled) for event in events))
    ):
        table = replace(table, redoable=())
    if table.denials:
        table = _overtaken(table, events)
    return replace(table, latest=latest, last_deed=table.last_deed if chat else n)


def apply(table: Table, event: ev.Event) -> Table:
    """The table after one event of entry number `table.n`."""
    if isinstance(event, ev.TableEvent):
        table = event.change_table(table)
    elif table.latest is not None:
        table = _at(table, event.change(table.latest.encounter))
    if type(event) in _CHANGE_WHO_HAS_PLAYERS:
        table = _with_guest_sides(table)
    return _cued(table, event) if event.cues else table


def _at(table: Table, state: Encounter | None) -> Table:
    latest = table.latest
    if latest is None or state is None or state is latest.encounter:
        return table
    return replace(table, latest=Moment(table.n, state, latest.earlier if latest.n == table.n else latest))


def _with_guest_sides(table: Table) -> Table:
    """The table whose encounter knows which sides have players. That makes no new moment, so it cannot be undone."""
    if (latest := table.latest) is None:
        return table
    state = latest.encounter
    players = (seat for seat in table.seats.values() if seat.role == "player") if state.dungeon != _NO_DUNGEON else ()
    sides = tuple(sorted(set(map(table.side_of, players)) - {PARTY}))
    if sides == state.guest_sides:
        return table
    return replace(table, latest=replace(latest, encounter=replace(state, guest_sides=sides)))


def _overtaken(table: Table, events: Sequence[ev.Event]) -> Table:
    declarers = {event.who for event in events if isinstance(event, ev.Declared)}
    if declarers and table.encounter.phase == "exploring":  # No turn will begin, to clear them.
        return replace(table, denials=tuple(one for one in table.denials if one.who not in declarers))
    denials = (replace(one, overtaken=True) if one.who in declarers else one for one in table.denials)
    return replace(table, denials=tuple(denials))


def _cued(table: Table, event: ev.Event) -> Table:
    return replace(table, cue=table.n, denials=() if isinstance(event, ev.TurnBegan) else table.denials)
