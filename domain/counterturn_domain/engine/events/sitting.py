"""Changes to the table, which no rewind takes back."""

from msgspec.structs import replace

from counterturn_domain.engine.events.base import TableEvent
from counterturn_domain.engine.rule import Objection
from counterturn_domain.engine.state import Encounter
from counterturn_domain.engine.steps import Step
from counterturn_domain.engine.table import Chain, Contest, Denial, Moment, Order, Table
from counterturn_domain.values import OneOf


class Opened(TableEvent, tag="opened"):
    cues = True

    encounter: Encounter

    def change_table(self, table: Table) -> Table:
        return Table(table.n, table.n, Moment(table.n, self.encounter, None))


class Rewound(TableEvent, tag="rewound"):
    cues = True

    to: int
    keeps_dice: bool = False

    def change_table(self, table: Table) -> Table:
        moment = table.latest
        while moment is not None and moment.n > self.to:
            moment = moment.before
        return replace(table, latest=moment, undone=(*table.undone, (self.to, table.n)), denials=())


class Keyed(TableEvent, tag="keyed"):
    """Reveals the key that this entry rolled with, if it rolled, and commits to the next."""

    chain: Chain
    commitment: str
    revealed: str | None = None

    def change_table(self, table: Table) -> Table:
        return replace(table, commitments={**table.commitments, self.chain: self.commitment})


class Clocked(TableEvent, tag="clocked"):
    seconds: int

    def change_table(self, table: Table) -> Table:
        return replace(table, clock=self.seconds)


class Ordered(TableEvent, tag="ordered"):
    scope = "side"

    order: Order

    @property
    def subject(self) -> str | None:
        return self.order.who

    def change_table(self, table: Table) -> Table:
        """An order for one round lies over the lasting one, and leaves it in place."""
        new = self.order
        kept = (
            old
            for old in table.orders
            if (old.who, old.prompt) != (new.who, new.prompt) or (old.round is None and new.round is not None)
        )
        return replace(table, orders=(*kept, new))


class Paused(TableEvent, tag="paused"):
    paused: bool

    def change_table(self, table: Table) -> Table:
        return replace(table, paused=self.paused)


class Refused(TableEvent, tag="refused"):
    """For its sender and the GM."""

    scope = "gm"

    seat: str
    who: str
    step: OneOf[Step]
    objection: Objection

    def change_table(self, table: Table) -> Table:
        denial = Denial(table.n, self.seat, self.who, self.step, self.objection)
        return replace(table, denials=(*table.denials, denial))


class Allowed(TableEvent, tag="allowed"):
    scope = "gm"

    entry: int

    def change_table(self, table: Table) -> Table:
        return replace(table, denials=tuple(denial for denial in table.denials if denial.entry != self.entry))


class Contested(TableEvent, tag="contested"):
    """A contest as it now stands: newly raised, or with the GM's verdict."""

    contest: Contest

    def change_table(self, table: Table) -> Table:
        contests = {contest.id: contest for contest in (*table.contests, self.contest)}
        return replace(table, contests=tuple(contests.values()))


class Disclosed(TableEvent, tag="disclosed"):
    def change_table(self, table: Table) -> Table:
        return replace(table, disclosed=True)


class Delegated(TableEvent, tag="delegated"):
    who: str
    to_bot: bool

    def change_table(self, table: Table) -> Table:
        others = tuple(who for who in table.bots if who != self.who)
        return replace(table, bots=(*others, self.who) if self.to_bot else others)
