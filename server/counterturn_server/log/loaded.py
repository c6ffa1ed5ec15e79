"""One encounter's log, checked and folded up to some entry."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Self

from msgspec import Struct

from counterturn_domain.engine.events import EncounterOpened, Joined
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.model.table import HistoryNotLoaded, Table
from counterturn_domain.engine.system import System
from counterturn_domain.stopping import stop_if_asked
from counterturn_projections.audience import Audience
from counterturn_projections.audit.history import AppliedEntry, History
from counterturn_projections.narration.entries import NarratedEntry, narrate
from counterturn_projections.setup_visibility import SetupVisibility
from counterturn_projections.wire.messages import Head
from counterturn_server.log.format import BadLog, Header, header_hash, read_header, unseal
from counterturn_server.systems import SYSTEMS

RECENT_ENTRIES = 200
"""How many entries are narrated to somebody who joins."""

_PAGE = 64


class PagedEntries(Sequence[AppliedEntry]):
    """An immutable sequence that is cheap to add to, since only its last page is copied."""

    __slots__ = ("full", "last")

    def __init__(self, full: tuple[tuple[AppliedEntry, ...], ...] = (), last: tuple[AppliedEntry, ...] = ()) -> None:
        self.full, self.last = full, last

    def plus(self, entry: AppliedEntry) -> "PagedEntries":
        if len(self.last) == _PAGE:
            return PagedEntries((*self.full, self.last), (entry,))
        return PagedEntries(self.full, self.last + (entry,))  # noqa: RUF005 (it copies once, not twice)

    def first(self, count: int) -> "PagedEntries":
        """The first so many, which must be at least one."""
        page, line = divmod(count - 1, _PAGE)
        return PagedEntries(self.full[:page], (self.full[page] if page < len(self.full) else self.last)[: line + 1])

    def __len__(self) -> int:
        return len(self.full) * _PAGE + len(self.last)

    def __iter__(self) -> Iterator[AppliedEntry]:
        return chain(*self.full, self.last)

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self))[index]
        if isinstance(places, range):
            return [self[place] for place in places]
        page, line = divmod(places, _PAGE)
        return (self.full[page] if page < len(self.full) else self.last)[line]


class LoadedLog(Struct, frozen=True, eq=False):
    """A loaded log is an immutable value: the table's state at `head`, and the entries that led there."""

    header: Header
    table: Table
    head: Head
    entries: PagedEntries = PagedEntries()
    """From the opening, or from after the checkpoint that it was loaded from."""
    participants: dict[str, Combatant] = {}
    setup_visibility: SetupVisibility = SetupVisibility()

    @classmethod
    def begin(cls, header_line: bytes) -> Self:
        header = read_header(header_line)
        return cls(header, Table(n=header.first - 1), Head(header.first - 1, header_hash(header_line)))

    @property
    def system(self) -> System:
        return SYSTEMS[self.header.rules]

    @property
    def whole(self) -> bool:
        """Whether it holds every entry, and not only those after a checkpoint."""
        return len(self.entries) == self.head.n - self.header.first + 1

    @property
    def history(self) -> History:
        if not self.whole:
            raise HistoryNotLoaded
        return History(self.system, self.entries, self.participants)

    @property
    def recent_history(self) -> History:
        """The history of the `recent` entries alone, which are always at hand."""
        return History(self.system, self.recent, self.participants)

    @property
    def latest(self) -> AppliedEntry:
        return self.entries.last[-1]

    @property
    def rekeyed(self) -> bool:
        """Whether the latest entry committed to a new key."""
        return self.latest.before.commitments is not self.table.commitments

    @property
    def recent(self) -> Sequence[AppliedEntry]:
        recent: Sequence[AppliedEntry] = self.entries[-RECENT_ENTRIES:]
        return recent

    def holds(self, n: int) -> bool:
        """Whether entry `n` is among those loaded."""
        return 0 <= self.head.n - n < len(self.entries)

    def entry(self, n: int) -> AppliedEntry:
        """An entry that it `holds`."""
        entry: AppliedEntry = self.entries[n - self.head.n - 1]
        return entry

    def as_of(self, n: int) -> "LoadedLog":
        """The log as an entry that it `holds` left it, but for `participants`. The two share their memory."""
        entry, entries = self.entry(n), self.entries.first(len(self.entries) - (self.head.n - n))
        return LoadedLog(
            self.header, entry.after, Head(n, entry.hash), entries, self.participants, entry.setup_visibility
        )

    def then(self, line: bytes) -> "LoadedLog":
        """The log one entry later.

        Raises `BadLog` unless the line is the next in the chain, and `HistoryNotLoaded` if it rewinds past a
        checkpoint.
        """
        stop_if_asked()
        entry, digest = unseal(line, self.header.rules, self.head.n + 1, self.head.hash)
        n, events, participants = entry.n, entry.events, self.participants
        kinds = set(map(type, events))
        if (EncounterOpened in kinds) != (n == self.header.first):
            raise BadLog(f"Entry {n} is out of place: a log's first entry, and no other, opens the encounter.")
        if entry.seat != entry.command.seat:
            raise BadLog(f"Entry {n} names two seats as its sender.")
        try:
            table = fold(self.table, events)
            setup_visibility = self.setup_visibility.then(self.table, entry.command, events, table)
        except (LookupError, ValueError):
            raise BadLog(f"Entry {n} has an event that does not fit what came before.") from None
        if Joined in kinds:
            participants = participants | {event.who: event.fighter for event in events if isinstance(event, Joined)}
        applied = AppliedEntry(
            n, entry.time, digest, entry.rules_version, entry.command, events, self.table, table, setup_visibility
        )
        return LoadedLog(
            self.header, table, Head(n, digest), self.entries.plus(applied), participants, setup_visibility
        )

    def told(self, entry: AppliedEntry, audience: Audience) -> NarratedEntry:
        """An entry in words, as far as an audience may know it."""
        audience = self.setup_visibility.narrowed(audience, entry.after)
        return narrate(self.system, entry.before, entry.command, entry.events, audience)
