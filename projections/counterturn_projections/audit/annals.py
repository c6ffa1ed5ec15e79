"""An encounter's entries with the table before each, and who is looking at them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.command import Command
from counterturn_domain.engine.content import PARTY
from counterturn_domain.engine.seats import GM_SEAT, Seat
from counterturn_domain.engine.state import Fighter
from counterturn_domain.engine.steps import Rejected
from counterturn_domain.engine.system import System
from counterturn_domain.engine.table import Table
from counterturn_projections.audience import Audience
from counterturn_projections.narration import Heard, hear
from counterturn_projections.wire.view import Named

SPECTATOR = Seat("spectator", "spectator", "Spectator")


class Happening(Struct, frozen=True, gc=False):
    n: int
    time: datetime
    hash: str
    rules_version: int
    command: Command
    events: Sequence[ev.Event]
    before: Table
    after: Table


@dataclass(frozen=True)
class Annals:
    system: System
    happenings: Sequence[Happening]
    cast: Mapping[str, Fighter]
    """Everybody who ever took part, as they joined."""

    @property
    def table(self) -> Table:
        return self.happenings[-1].after

    def __getitem__(self, n: int) -> Happening:
        if not self.table.first <= n <= self.table.n:
            raise Rejected("malformed", f"This encounter has entries {self.table.first} to {self.table.n}.")
        return self.happenings[n - self.table.first]

    def since(self, n: int) -> Iterator[Happening]:
        return (self[later] for later in range(n, self.table.n + 1))


@dataclass(frozen=True)
class Viewer:
    """A seat, looking back. At each entry it knows what its side knew then."""

    annals: Annals
    seat: Seat

    @classmethod
    def chosen(cls, annals: Annals, seat: Seat, wanted: str | None) -> "Viewer":
        if wanted in (None, seat.id):
            return cls(annals, seat)
        other = next((one for one in others(annals, seat) if one.id == wanted), None)
        if other is None:
            raise Rejected("forbidden", "There is no such viewer, or this seat may not view it as another yet.")
        return cls(annals, other)

    @property
    def named(self) -> Named:
        return Named(self.seat.id, self.seat.name)

    def audience(self, table: Table) -> Audience:
        """Before its combatant joined, and after it left, a seat is with the side that it joined on."""
        if self.seat.role == "gm":
            return Audience()
        plays = self.seat.combatants
        present = (table.encounter.fighters[who] for who in plays if who in table.encounter.fighters)
        one = next(present, None) or next((self.annals.cast[who] for who in plays if who in self.annals.cast), None)
        return Audience(one.side if one else PARTY, plays)

    def hears(self, happening: Happening) -> list[Heard]:
        return list(hear(self.annals.system, happening.before, happening.events, self.audience(happening.after)))


def others(annals: Annals, seat: Seat) -> list[Seat]:
    if seat.role != "gm" and not annals.table.disclosed:
        return []
    return [GM_SEAT, SPECTATOR, *(Seat(one.id, "player", one.name, (one.id,)) for one in annals.cast.values())]
