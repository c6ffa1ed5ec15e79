"""An encounter's entries with the table before each, and who is looking at them."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from msgspec import Struct

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.seats import GM_SEAT, SPECTATOR, Seat
from counterturn_domain.engine.model.state import Fighter
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_projections.audience import Audience
from counterturn_projections.narration.entries import Heard, hear
from counterturn_projections.setup_visibility import SettingUp
from counterturn_projections.wire.view import Named


class Happening(Struct, frozen=True, gc=False):
    n: int
    time: datetime
    hash: str
    rules_version: int
    command: Command
    events: Sequence[ev.Event]
    before: Table
    after: Table
    setting_up: SettingUp
    """As far as this entry shows it."""


Logged = tuple[Happening, ev.Event]
"""An event, with its entry."""


@dataclass(frozen=True)
class Annals:
    system: System
    happenings: Sequence[Happening]
    cast: Mapping[str, Fighter]
    """Everybody who ever took part, as they joined."""

    @cached_property
    def table(self) -> Table:
        return self.happenings[-1].after

    @cached_property
    def setting_up(self) -> SettingUp:
        return self.happenings[-1].setting_up

    def __getitem__(self, n: int) -> Happening:
        if not self.table.first <= n <= self.table.n:
            raise Rejected("malformed", f"This encounter has entries {self.table.first} to {self.table.n}.")
        return self.happenings[n - self.table.n - 1]

    def since(self, n: int) -> Iterator[Happening]:
        return (self[later] for later in range(n, self.table.n + 1))


@dataclass(frozen=True)
class Viewer:
    """A seat, looking back. This decides what it may know of each entry, for the story and for every audit alike.

    At each entry it knows what the side that it was with at that entry knew. A seat that was never at the table
    stands for a point of view: a spectator's, or one combatant's.
    """

    annals: Annals
    seat: Seat
    _heard: dict[int, list[Heard]] = field(default_factory=dict, init=False, repr=False, compare=False)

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

    def audience(self, happening: Happening) -> Audience:
        """Whom it is told an entry as."""
        return self.annals.setting_up.narrowed(self._with(happening.after), happening.after)

    def hears(self, happening: Happening) -> list[Heard]:
        if happening.n not in self._heard:
            heard = hear(self.annals.system, happening.before, happening.events, self.audience(happening))
            self._heard[happening.n] = list(heard)
        return self._heard[happening.n]

    def among(self, events: Sequence[Logged]) -> Iterator[tuple[Happening, Heard]]:
        """Those of these events that it perceived."""
        wanted = {event.id for _, event in events}
        for happening in {happening.n: happening for happening, _ in events}.values():
            yield from ((happening, heard) for heard in self.hears(happening) if heard.event.id in wanted)

    def sees(self, happening: Happening) -> tuple[Table, Audience]:
        """The table that it is shown for an entry, and as whom. For setting up, that is the scene as it was left."""
        audience = self._with(happening.after)
        scene_set = self.annals.setting_up.ends(audience.side)
        return self.sees(self.annals[scene_set]) if happening.n < scene_set else (happening.after, audience)

    def watched(self, happening: Happening) -> bool:
        """Whether it may be shown the states within an entry: it had one side throughout, and setting up was over."""
        audience = self.audience(happening)
        if audience.told_of is not None or happening.before.latest is None:
            return False
        return audience.side == self._with(happening.before).side

    def _with(self, table: Table) -> Audience:
        """Before it sat down, a seat is with the side that it first had."""
        if self.seat.role == "gm":
            return Audience()
        if seat := table.seats.get(self.seat.id):
            return Audience(table.side_of(seat), seat.combatants)
        if seated := self._first_seated:
            return Audience(seated.side_of(seated.seats[self.seat.id]))
        plays, fighters, cast = self.seat.combatants, table.encounter.fighters, self.annals.cast
        known = (one for among in (fighters, cast) for who in plays if (one := among.get(who)))
        return Audience(next((one.side for one in known), PARTY), plays)

    @cached_property
    def _first_seated(self) -> Table | None:
        """The table as this seat came to it."""
        happenings = self.annals.happenings
        place = bisect_left(happenings, True, key=lambda happening: self.seat.id in happening.after.seats)
        return happenings[place].after if place < len(happenings) else None


def others(annals: Annals, seat: Seat) -> list[Seat]:
    if seat.role != "gm" and not annals.table.disclosed:
        return []
    return [GM_SEAT, SPECTATOR, *(Seat(one.id, "player", one.name, (one.id,)) for one in annals.cast.values())]
