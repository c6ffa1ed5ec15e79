"""Rebuilds state from events. It knows no rule, so an old log folds the same after a rule is fixed."""

from collections.abc import Sequence

from msgspec.structs import replace

from counterturn_domain.engine.events import Declared, Event, Rolled, Said, TableEvent, TurnBegan
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.table import Moment, Table


def fold(table: Table, events: Sequence[Event]) -> Table:
    """The table after one more entry. It equals `apply` event by event, without making a table for each."""
    n = table.n + 1
    table = replace(table, n=n)
    state = table.latest.encounter if table.latest else None
    for event in events:
        if isinstance(event, TableEvent):
            table = event.change_table(_at(table, state))
            state = table.latest.encounter if table.latest else None
        elif state is not None:
            state = event.change(state)
        if event.cues:
            table = _cued(table, event)
    latest = table.latest
    if latest and state and (latest.n == n or state is not latest.encounter):
        latest = Moment(n, state, latest.earlier if latest.n == n else latest, tuple(events))
    if table.redoable and ((latest and latest.n == n) or any(isinstance(event, Rolled) for event in events)):
        table = replace(table, redoable=())
    if table.denials:
        table = _overtaken(table, events)
    chat = events and isinstance(events[0], Said)
    return replace(table, latest=latest, last_deed=table.last_deed if chat else n)


def apply(table: Table, event: Event) -> Table:
    """The table after one event of entry number `table.n`."""
    if isinstance(event, TableEvent):
        table = event.change_table(table)
    elif table.latest is not None:
        table = _at(table, event.change(table.latest.encounter))
    return _cued(table, event) if event.cues else table


def _at(table: Table, state: Encounter | None) -> Table:
    latest = table.latest
    if latest is None or state is None or state is latest.encounter:
        return table
    return replace(table, latest=Moment(table.n, state, latest.earlier if latest.n == table.n else latest))


def _overtaken(table: Table, events: Sequence[Event]) -> Table:
    declarers = {event.who for event in events if isinstance(event, Declared)}
    denials = (replace(one, overtaken=True) if one.who in declarers else one for one in table.denials)
    return replace(table, denials=tuple(denials))


def _cued(table: Table, event: Event) -> Table:
    return replace(table, cue=table.n, denials=() if isinstance(event, TurnBegan) else table.denials)
