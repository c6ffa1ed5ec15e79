"""Changes to who is at the table. No rewind takes them back."""

from msgspec.structs import replace

from counterturn_domain.engine.events.table_event import TableEvent
from counterturn_domain.engine.model.seats import Claim, Seat
from counterturn_domain.engine.model.table import Table


class Seated(TableEvent, tag="seated"):
    """A seat as it now is, whether it is new or changed."""

    seat: Seat

    def change_table(self, table: Table) -> Table:
        old = table.seats.get(self.seat.id)
        lost_one = old is not None and not {*old.combatants} <= {*self.seat.combatants}
        vetting = table.vetting or (lost_one and table.invitation is not None)
        return replace(table, seats={**table.seats, self.seat.id: self.seat}, vetting=vetting)


class Unseated(TableEvent, tag="unseated"):
    """A seat has been revoked."""

    seat: str

    def change_table(self, table: Table) -> Table:
        seats = {key: seat for key, seat in table.seats.items() if key != self.seat}
        claims = tuple(claim for claim in table.claims if claim.seat != self.seat)
        return replace(table, seats=seats, claims=claims, vetting=table.invitation is not None)


class Invited(TableEvent, tag="invited"):
    """Opens an invitation in place of any other, or with none, closes it."""

    scope = "gm"

    invitation: str | None = None

    def change_table(self, table: Table) -> Table:
        return replace(table, invitation=self.invitation, claims=(), vetting=False)


class Claimed(TableEvent, tag="claimed"):
    """A claim as it now stands: newly made, or with the GM's answer."""

    scope = "gm"

    claim: Claim

    def change_table(self, table: Table) -> Table:
        return replace(table, claims=tuple({claim.id: claim for claim in (*table.claims, self.claim)}.values()))
