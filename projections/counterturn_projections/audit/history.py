"""Holds an encounter's entries with the table before and after each, and decides what a viewer may know of them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime

from msgspec import Struct

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.decide import triggers_raised
from counterturn_domain.engine.model.command import Command
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.seats import GM_SEAT, SPECTATOR, Seat
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import RaisedTrigger
from counterturn_domain.engine.system import System
from counterturn_domain.stopping import stop_if_asked
from counterturn_domain.values import cached_property
from counterturn_projections.audience import Audience
from counterturn_projections.narration.entries import PerceivedEvent, perceive
from counterturn_projections.setup_visibility import SetupVisibility
from counterturn_projections.wire.view import Named

_ENTRIES_WITH_TRIGGERS = 32


class AppliedEntry(Struct, frozen=True, gc=False):
    """An applied entry is one entry of the log, with the table before it and after it."""

    n: int
    time: datetime
    hash: str
    rules_version: int
    command: Command
    events: Sequence[ev.Event]
    before: Table
    after: Table
    setup_visibility: SetupVisibility
    """Where setting up ends for each side, as far as the log up to this entry shows."""


LoggedEvent = tuple[AppliedEntry, ev.Event]
"""An event, with its entry."""


@dataclass(frozen=True)
class History:
    """A history is all the applied entries of one encounter. It is indexed by entry number."""

    system: System
    entries: Sequence[AppliedEntry]
    participants: Mapping[str, Combatant]
    """Everybody who ever took part, as they joined."""

    @cached_property
    def table(self) -> Table:
        return self.entries[-1].after

    @cached_property
    def setup_visibility(self) -> SetupVisibility:
        return self.entries[-1].setup_visibility

    def __getitem__(self, n: int) -> AppliedEntry:
        if not self.table.first <= n <= self.table.n:
            raise Rejected("malformed", f"This encounter has entries {self.table.first} to {self.table.n}.")
        return self.entries[n - self.table.n - 1]

    def since(self, n: int) -> Iterator[AppliedEntry]:
        return (self[later] for later in range(n, self.table.n + 1))


@dataclass(frozen=True)
class Viewer:
    """A viewer is a seat that reads a history. It decides what the seat may know, in the story and in every audit.

    At each entry it knows what the side that it was with at that entry knew. A seat that was never at the table
    stands for a point of view: a spectator's, or one combatant's.
    """

    history: History
    seat: Seat
    _perceived: dict[int, list[PerceivedEvent]] = field(default_factory=dict, init=False, repr=False, compare=False)
    _raised: dict[int, list[RaisedTrigger]] = field(default_factory=dict, init=False, repr=False, compare=False)

    @classmethod
    def chosen(cls, history: History, seat: Seat, wanted: str | None) -> "Viewer":
        """The viewer for a seat that asks to view as `wanted`. Raises `Rejected` if it may not."""
        if wanted in (None, seat.id):
            return cls(history, seat)
        other = next((one for one in other_viewers(history, seat) if one.id == wanted), None)
        if other is None:
            raise Rejected("forbidden", "There is no such viewer, or this seat may not view it as another yet.")
        return cls(history, other)

    @property
    def named(self) -> Named:
        return Named(self.seat.id, self.seat.name)

    def audience(self, entry: AppliedEntry) -> Audience:
        """The audience that this viewer belongs to for an entry."""
        return self.history.setup_visibility.narrowed(self._with(entry.after), entry.after)

    def perceived_in(self, entry: AppliedEntry) -> list[PerceivedEvent]:
        if entry.n not in self._perceived:
            perceived = perceive(self.history.system, entry.before, entry.command, entry.events, self.audience(entry))
            self._perceived[entry.n] = list(perceived)
        return self._perceived[entry.n]

    @property
    def worked_out(self) -> Iterable[object]:
        """All that it has come to keep, an entry at a time. It does not hold the viewer itself."""
        return self._perceived.values()

    def raised_in(self, entry: AppliedEntry) -> list[RaisedTrigger]:
        """The triggers of an entry. It is decided again to find them, so those of the last few are kept."""
        if entry.n not in self._raised:
            if len(self._raised) >= _ENTRIES_WITH_TRIGGERS:
                del self._raised[next(iter(self._raised))]
            self._raised[entry.n] = triggers_raised(self.history.system, entry.before, entry.command, entry.events)
        return self._raised[entry.n]

    def among(self, events: Sequence[LoggedEvent]) -> Iterator[tuple[AppliedEntry, PerceivedEvent]]:
        """Those of these events that it perceived."""
        wanted = {event.id for _, event in events}
        for entry in {entry.n: entry for entry, _ in events}.values():
            yield from ((entry, perceived) for perceived in self.perceived_in(entry) if perceived.event.id in wanted)

    def sees(self, entry: AppliedEntry) -> tuple[Table, Audience]:
        """The table that it is shown for an entry, and as whom. For setting up, that is the scene as it was left."""
        audience = self._with(entry.after)
        scene_set = self.history.setup_visibility.ends(audience.side)
        return self.sees(self.history[scene_set]) if entry.n < scene_set else (entry.after, audience)

    def watched(self, entry: AppliedEntry) -> bool:
        """Whether it may be shown the states within an entry: it had one side throughout, and setting up was over."""
        audience = self.audience(entry)
        if audience.told_of is not None or entry.before.latest is None:
            return False
        return audience.side == self._with(entry.before).side

    def _with(self, table: Table) -> Audience:
        """The audience that this seat belongs to at a table. Before it sat down, that is its first side."""
        stop_if_asked()  # Every audit comes by here for each entry.
        if self.seat.role == "gm":
            return Audience()
        if seat := table.seats.get(self.seat.id):
            return Audience(table.side_of(seat), seat.combatants, sees_all=seat.sees_all)
        if seated := self._first_seated:
            return Audience(seated.side_of(seated.seats[self.seat.id]))
        plays, fighters, participants = self.seat.combatants, table.encounter.fighters, self.history.participants
        known = (one for among in (fighters, participants) for who in plays if (one := among.get(who)))
        return Audience(next((one.side for one in known), PARTY), plays)

    @cached_property
    def _first_seated(self) -> Table | None:
        """The table as this seat came to it."""
        entries = self.history.entries
        place = bisect_left(entries, True, key=lambda entry: self.seat.id in entry.after.seats)
        return entries[place].after if place < len(entries) else None


def other_viewers(history: History, seat: Seat) -> list[Seat]:
    """The points of view that a seat may take: all for the GM, and for others none until the log is disclosed."""
    if seat.role != "gm" and not history.table.disclosed:
        return []
    return [GM_SEAT, SPECTATOR, *(Seat(one.id, "player", one.name, (one.id,)) for one in history.participants.values())]
