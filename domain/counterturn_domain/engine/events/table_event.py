"""The base of the events that change the table rather than the encounter."""

from counterturn_domain.engine.model.event import Event
from counterturn_domain.engine.model.table import Table


class TableEvent(Event):
    """An event that changes the table's seats, keys, orders or history."""

    def change_table(self, table: Table) -> Table:
        raise NotImplementedError
