"""Changes to the table, which no rewind takes back."""

from msgspec.structs import replace

from counterturn_domain.engine.events.table_event import TableEvent
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.model.table import (
    Branch,
    Branches,
    Contest,
    KeyKind,
    Moment,
    Order,
    RefusedDeclaration,
    Table,
)
from counterturn_domain.engine.rule import Objection
from counterturn_domain.values import OneOf


class EncounterOpened(TableEvent, tag="opened"):
    """The first event of a log. It starts the table afresh, with this encounter."""

    cues = True

    encounter: Encounter

    def change_table(self, table: Table) -> Table:
        return Table(table.n, table.n, Moment(table.n, self.encounter, None))


class Rewound(TableEvent, tag="rewound"):
    """Puts the encounter back as entry `to` left it."""

    cues = True

    to: int
    keeps_dice: bool = False
    """It is an amendment's."""
    drops_spare: bool = False
    """The prompt that it restores loses the dice that an amendment had kept for it."""
    restores: bool = False
    """Entry `to` was the last before another rewind, and what that one undid counts again."""
    redo: bool = False
    interjected: bool = False
    """It goes back to allow a reaction that was interjected."""

    def change_table(self, table: Table) -> Table:
        branch = self._restored(table) if self.restores else self._shortened(table)
        after = replace(
            table,
            latest=_without_spare(branch.latest) if self.drops_spare else branch.latest,
            undone=(*branch.undone, (self.to, table.n)),
            redoable=table.redoable[:-1] if self.redo else () if self.keeps_dice else (*table.redoable, table.n),
            denials=(),
            interjected=(*table.interjected, table.n) if self.interjected else table.interjected,
        )
        held = {**table.branches.held, table.n: Branch(table.latest, table.undone)}
        return replace(after, branches=Branches({n: held[n] for n in after.reversible if n in held}))

    def _shortened(self, table: Table) -> Branch:
        moment = table.latest
        while moment is not None and moment.n > self.to:
            moment = moment.before
        return Branch(moment, table.undone)

    def _restored(self, table: Table) -> Branch:
        if self.to + 1 not in table.reversible:
            raise ValueError(f"entry {self.to + 1} is no rewind that can be taken back")
        return table.branches.left_by(self.to + 1)


def _without_spare(moment: Moment | None) -> Moment | None:
    if moment is None or (waiting := moment.encounter.waiting) is None:
        return moment
    return replace(moment, encounter=replace(moment.encounter, waiting=replace(waiting, spare=())))


class KeyRotated(TableEvent, tag="keyed"):
    """Reveals the key that this entry rolled with, if it rolled, and commits to the next."""

    chain: KeyKind
    commitment: str
    revealed: str | None = None

    def change_table(self, table: Table) -> Table:
        return replace(table, commitments={**table.commitments, self.chain: self.commitment})


class ClockSet(TableEvent, tag="clocked"):
    """The GM has set the time that players have to answer a prompt."""

    seconds: int

    def change_table(self, table: Table) -> Table:
        return replace(table, clock=self.seconds)


class OrderSet(TableEvent, tag="ordered"):
    """A combatant has a new standing order."""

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
    """The GM has paused the table, or resumed play."""

    paused: bool

    def change_table(self, table: Table) -> Table:
        return replace(table, paused=self.paused)


class Refused(TableEvent, tag="refused"):
    """A rule has refused a command, and nothing has changed. Only its sender and the GM are told."""

    scope = "gm"

    seat: str
    who: str
    step: OneOf[Step]
    objection: Objection

    def change_table(self, table: Table) -> Table:
        denial = RefusedDeclaration(table.n, self.seat, self.who, self.step, self.objection)
        return replace(table, denials=(*table.denials, denial))


class Allowed(TableEvent, tag="allowed"):
    """The GM has let the declaration through that was refused in `entry`."""

    scope = "gm"

    entry: int

    def change_table(self, table: Table) -> Table:
        return replace(table, denials=tuple(denial for denial in table.denials if denial.entry != self.entry))


class Contested(TableEvent, tag="contested"):
    """A contest that is newly raised, or on which the GM gives a verdict."""

    contest: Contest

    def change_table(self, table: Table) -> Table:
        given = ((table.n, self.contest),) if self.contest.verdict else ()
        return replace(_with_contest(table, self.contest), verdicts=table.verdicts + given)


class Reopened(TableEvent, tag="reopened"):
    """A verdict was undone, so its contest is waiting again."""

    contest: Contest

    def change_table(self, table: Table) -> Table:
        return _with_contest(table, self.contest)


class Reinstated(TableEvent, tag="reinstated"):
    """A verdict that was undone counts again."""

    contest: Contest

    def change_table(self, table: Table) -> Table:
        return _with_contest(table, self.contest)


def _with_contest(table: Table, changed: Contest) -> Table:
    contests = {contest.id: contest for contest in (*table.contests, changed)}
    return replace(table, contests=tuple(contests.values()))


class Disclosed(TableEvent, tag="disclosed"):
    """The GM has opened the finished encounter, with its secrets, to everybody."""

    def change_table(self, table: Table) -> Table:
        return replace(table, disclosed=True)


class Delegated(TableEvent, tag="delegated"):
    """A combatant has been handed to the bot, or taken back from it."""

    who: str
    to_bot: bool
    side: str | None = None
    """Its side, if the whole of that changes hands."""

    def change_table(self, table: Table) -> Table:
        sides = self._listing(table.bot_sides, self.side) if self.side else table.bot_sides
        return replace(table, bots=self._listing(table.bots, self.who), bot_sides=sides)

    def _listing(self, names: tuple[str, ...], name: str) -> tuple[str, ...]:
        others = tuple(one for one in names if one != name)
        return (*others, name) if self.to_bot else others
