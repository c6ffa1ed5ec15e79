"""The table: the layer of state that is never rewound."""

from __future__ import annotations

from typing import Final, Literal

from msgspec import Struct

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.event import Event
from counterturn_domain.engine.model.seats import Claim, Seat
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.rule import Objection
from counterturn_domain.values import OneOf, Value

KeyKind = Literal["open", "secret"]
Spans = tuple[tuple[int, int], ...]


class Order(Value):
    """A standing order: how a combatant answers one kind of prompt without being asked (G19)."""

    who: str
    prompt: str
    """The prompt's kind, or the id of a spell or an ability."""
    answer: str
    round: int | None = None
    """Set if it holds for that round alone."""
    fights_over: int = 0
    """With `round`, the fight whose round that is."""

    def holds_in(self, state: Encounter) -> bool:
        return self.round is None or (self.round, self.fights_over) == (max(state.round, 1), state.fights_over)


class RefusedDeclaration(Value):
    """A refused declaration of this turn, which the GM may yet allow."""

    entry: int
    seat: str
    who: str
    step: OneOf[Step]
    objection: Objection
    overtaken: bool = False
    """Its combatant has declared something else since."""


class Interjection(Value):
    """A combatant's request for a reaction that it was not offered (G60)."""

    entry: int
    """The entry that made it or, once it is refused, the one that refused it."""
    round: int
    who: str
    reaction: str
    at: str
    what: str
    """As in "attack at Bram"."""
    plan: str
    """What allowing it would do, in words for the GM alone."""
    answer: Literal["allowed", "refused"] | None = None


Verdict = Literal["stand", "correct", "rewind", "amend"]


class Contest(Value):
    """A player's objection to an entry, with the GM's verdict once that is given."""

    id: int
    """The entry that raised it."""
    seat: str
    entry: int
    note: str
    verdict: Verdict | None = None
    reason: str = ""
    event: str = ""
    """The name of the contested line's event, as the seat was told it. Empty if it named only the entry."""


class HistoryNotLoaded(Exception):
    """More of the past is needed than this table was loaded with. Load the whole log, and ask again."""


NOT_LOADED: Final = "not_loaded"


class Moment(Struct, frozen=True):
    """The encounter as an entry left it. Moments share most of their parts.

    It is no `Value`: without the garbage collector, freeing a long chain of them would overflow the stack.
    """

    n: int
    encounter: Encounter
    earlier: Moment | Literal["not_loaded"] | None
    """None at the opening. To look back, use `before`."""
    events: tuple[Event, ...] = ()
    """The entry's, for an amendment to go through again."""

    @property
    def opening(self) -> bool:
        return self.earlier is None

    @property
    def before(self) -> Moment | None:
        """The moment before this one, or None at the opening. Raises `HistoryNotLoaded` where the loaded past ends."""
        if isinstance(self.earlier, str):
            raise HistoryNotLoaded
        return self.earlier

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Moment) and (self.n, self.encounter) == (other.n, other.encounter)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"Moment({self.n}, {self.encounter!r})"


class Branch(Struct, frozen=True):
    """The moments that a rewind left behind, kept so that it can be taken back."""

    latest: Moment | None
    undone: Spans


class Branches(Struct, frozen=True):
    """What each reversible rewind left behind, by the rewind's entry.

    A table holds them only from where it was loaded, as it does earlier moments, so no comparison looks at them.
    """

    held: dict[int, Branch] = {}

    def left_by(self, rewind: int) -> Branch:
        if rewind not in self.held:
            raise HistoryNotLoaded
        return self.held[rewind]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Branches)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"Branches({list(self.held)})"


class Table(Value):
    """All that a log folds to: the encounter with its earlier moments, and what no rewind takes back.

    The latter is the seats, the dice commitments, the standing orders and the contests.
    """

    n: int = 0
    """The number of the latest entry."""
    first: int = 0
    """The number of the entry that opened this encounter."""
    latest: Moment | None = None
    """The moments that still count, newest first."""
    undone: Spans = ()
    """For each rewind in force: the entry that it restored, and its own. Those between do not count."""
    redoable: tuple[int, ...] = ()
    """The entries of the rewinds that can still be taken back, the latest last."""
    branches: Branches = Branches()
    cue: int = 0
    """The entry that last changed who may declare: a turn, a prompt opening or closing, a rewind."""
    last_deed: int = 0
    """The latest entry that was more than chat."""
    seats: dict[str, Seat] = {}
    invitation: str | None = None
    """The id of the open invitation."""
    claims: tuple[Claim, ...] = ()
    vetting: bool = False
    """A seat was revoked, or lost a combatant, while the invitation was open. Guests must now be let in by the GM."""
    clock: int = 0
    """The seconds that a player has to answer a prompt, or 0 for no limit."""
    bots: tuple[str, ...] = ()
    """The combatants that the bot plays."""
    bot_sides: tuple[str, ...] = ()
    """The sides that were handed to the bot as a whole."""
    commitments: dict[KeyKind, str] = {}
    orders: tuple[Order, ...] = ()
    denials: tuple[RefusedDeclaration, ...] = ()
    contests: tuple[Contest, ...] = ()
    verdicts: tuple[tuple[int, Contest], ...] = ()
    """Every verdict that was given, also if it was undone: its entry, and the contest as it left it."""
    paused: bool = False
    disclosed: bool = False
    """The GM has opened the finished encounter to everybody."""
    interjections: tuple[Interjection, ...] = ()
    """The latest of each combatant."""
    interjected: tuple[int, ...] = ()
    """The entries that went back to allow one."""

    @property
    def encounter(self) -> Encounter:
        if self.latest is None:
            raise LookupError("this table has no encounter yet")
        return self.latest.encounter

    @property
    def waiting_contests(self) -> list[Contest]:
        return [contest for contest in self.contests if contest.verdict is None]

    @property
    def reversible(self) -> list[int]:
        """The entries of the rewinds that a redo or an undo may yet take back."""
        amended = (n for n, contest in self.verdicts if contest.verdict == "amend")
        return [*self.redoable, *amended, *self.interjected]

    def undid(self, n: int) -> bool:
        """Whether a rewind that is in force has undone entry `n`."""
        return any(restored < n < rewind for restored, rewind in self.undone)

    def just_before(self, n: int) -> int:
        """The last entry before `n` that still counts. After an amendment, that is not `n - 1`."""
        n -= 1
        while self.undid(n):
            n = min(restored for restored, rewind in self.undone if restored < n < rewind)
        return n

    def moments_since(self, n: int) -> list[Moment]:
        """The moments that a rewind to `n` would undo, oldest first."""
        moments, moment = [], self.latest
        while moment is not None and moment.n > n:
            moments.append(moment)
            moment = moment.before
        return moments[::-1]

    def side_of(self, seat: Seat) -> str:
        """The side whose knowledge a seat shares. Spectators, and players with no combatant left, get the party's."""
        fighters = self.encounter.fighters
        return next((fighters[who].side for who in seat.combatants if who in fighters), PARTY)

    def has_a_player(self, who: str) -> bool:
        return any(self.plays(seat, who) for seat in self.seats.values())

    def plays(self, seat: Seat, who: str) -> bool:
        """Whether a combatant is this seat's own, or was summoned by one that is (G35)."""
        one = self.encounter.fighters.get(who)
        return who in seat.combatants or (one is not None and one.summoner in seat.combatants)

    def order_for(self, state: Encounter, who: str, prompt: str) -> Order | None:
        """A combatant's standing order for a prompt: the latest that holds now, or else its sheet's (G19)."""
        for order in reversed(self.orders):
            if (order.who, order.prompt) == (who, prompt) and order.holds_in(state):
                return order
        answer = state.fighters[who].sheet.orders.get(prompt)
        return None if answer is None else Order(who, prompt, answer)
