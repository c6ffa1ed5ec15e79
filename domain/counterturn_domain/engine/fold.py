"""Rebuilds state from events. It knows no rule, so an old log folds the same after a rule is fixed."""

from collections.abc import Sequence

from msgspec.structs import replace

from counterturn_domain.engine.events import Event, Said, TableEvent, TurnBegan
from counterturn_domain.engine.table import Moment, Table


def fold(table: Table, events: Sequence[Event]) -> Table:
    """The table after one more entry."""
    table = replace(table, n=table.n + 1)
    for event in events:
        table = apply(table, event)
    if not (events and isinstance(events[0], Said)):
        table = replace(table, last_deed=table.n)
    if (latest := table.latest) and latest.n == table.n:
        return replace(table, latest=Moment(latest.n, latest.encounter, latest.before, tuple(events)))
    return table


def apply(table: Table, event: Event) -> Table:
    """One event of entry number `table.n`."""
    if isinstance(event, TableEvent):
        table = event.change_table(table)
    elif (latest := table.latest) and (state := event.change(latest.encounter)) is not latest.encounter:
        table = replace(table, latest=Moment(table.n, state, latest.before if latest.n == table.n else latest))
    if event.cues:
        table = replace(table, cue=table.n, denials=() if isinstance(event, TurnBegan) else table.denials)
    return table
