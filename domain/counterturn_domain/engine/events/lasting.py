"""Which events no rewind takes back."""

from collections.abc import Sequence

from counterturn_domain.engine.events.records import CHAT, Ruled
from counterturn_domain.engine.events.table import Refused
from counterturn_domain.engine.events.table_event import TableEvent
from counterturn_domain.engine.model.event import Event


def lasting(event: Event, entry: Sequence[Event]) -> bool:
    """Whether it still holds when its entry is undone: chat, a change to the table, or a ruling that made only such."""
    if isinstance(event, Ruled):
        caused = [one for one in entry if one.cause == event.id]
        return bool(caused) and all(isinstance(one, TableEvent) for one in caused)
    return isinstance(event, (*CHAT, TableEvent)) and not isinstance(event, Refused)
