"""A request for a reaction that was not offered, and its end (G60)."""

from msgspec.structs import replace

from counterturn_domain.engine.events.table_event import TableEvent
from counterturn_domain.engine.model.table import Interjection, Table


class Interjected(TableEvent, tag="interjected"):
    """A combatant has interjected, or the GM has answered that. It replaces the combatant's earlier one."""

    scope = "side"

    interjection: Interjection

    @property
    def subject(self) -> str | None:
        return self.interjection.who

    def change_table(self, table: Table) -> Table:
        others = (one for one in table.interjections if one.who != self.interjection.who)
        return replace(table, interjections=(*others, self.interjection))
