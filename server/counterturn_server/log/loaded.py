"""One encounter's log, checked and folded up to some entry."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, Self

from msgspec import Struct

from counterturn_domain.engine.events import Joined, Opened
from counterturn_domain.engine.events.fold import fold
from counterturn_domain.engine.model.state import Fighter
from counterturn_domain.engine.model.table import Forgotten, Table
from counterturn_domain.engine.system import System
from counterturn_projections.audience import Audience
from counterturn_projections.audit.history import Annals, Happening
from counterturn_projections.narration.entries import Told, tell
from counterturn_projections.setup_visibility import SettingUp
from counterturn_projections.wire.messages import Head
from counterturn_server.log.format import BadLog, Header, header_hash, read_header, unseal
from counterturn_server.systems import SYSTEMS

REMEMBERED = 200
"""How many entries are narrated to somebody who joins."""

_PAGE = 64


class Pages(Sequence[Happening]):
    """An immutable sequence that is cheap to add to, since only its last page is copied."""

    __slots__ = ("full", "last")

    def __init__(self, full: tuple[tuple[Happening, ...], ...] = (), last: tuple[Happening, ...] = ()) -> None:
        self.full, self.last = full, last

    def plus(self, happening: Happening) -> "Pages":
        if len(self.last) == _PAGE:
            return Pages((*self.full, self.last), (happening,))
        return Pages(self.full, self.last + (happening,))  # noqa: RUF005 (it copies once, not twice)

    def __len__(self) -> int:
        return len(self.full) * _PAGE + len(self.last)

    def __iter__(self) -> Iterator[Happening]:
        return chain(*self.full, self.last)

    def __getitem__(self, index: Any) -> Any:
        places = range(len(self))[index]
        if isinstance(places, range):
            return [self[place] for place in places]
        page, line = divmod(places, _PAGE)
        return (self.full[page] if page < len(self.full) else self.last)[line]


class Chronicle(Struct, frozen=True, eq=False):
    header: Header
    table: Table
    head: Head
    happenings: Pages = Pages()
    """From the opening, or from after the checkpoint that it was loaded from."""
    cast: dict[str, Fighter] = {}
    setting_up: SettingUp = SettingUp()

    @classmethod
    def begin(cls, header_line: bytes) -> Self:
        header = read_header(header_line)
        return cls(header, Table(n=header.first - 1), Head(header.first - 1, header_hash(header_line)))

    @property
    def system(self) -> System:
        return SYSTEMS[self.header.rules]

    @property
    def whole(self) -> bool:
        return len(self.happenings) == self.head.n - self.header.first + 1

    @property
    def annals(self) -> Annals:
        if not self.whole:
            raise Forgotten
        return Annals(self.system, self.happenings, self.cast)

    @property
    def recent_annals(self) -> Annals:
        """The annals of the `recent` entries alone, which are always at hand."""
        return Annals(self.system, self.recent, self.cast)

    @property
    def latest(self) -> Happening:
        return self.happenings.last[-1]

    @property
    def rekeyed(self) -> bool:
        """Whether the latest entry committed to a new key."""
        return self.latest.before.commitments is not self.table.commitments

    @property
    def recent(self) -> Sequence[Happening]:
        recent: Sequence[Happening] = self.happenings[-REMEMBERED:]
        return recent

    def then(self, line: bytes) -> "Chronicle":
        """The chronicle one entry later.

        Raises `BadLog` unless the line is the next in the chain, and `Forgotten` if it rewinds past a checkpoint.
        """
        entry, digest = unseal(line, self.header.rules, self.head.n + 1, self.head.hash)
        n, events, cast = entry.n, entry.events, self.cast
        kinds = set(map(type, events))
        if (Opened in kinds) != (n == self.header.first):
            raise BadLog(f"Entry {n} is out of place: a log's first entry, and no other, opens the encounter.")
        if entry.seat != entry.command.seat:
            raise BadLog(f"Entry {n} names two seats as its sender.")
        try:
            table = fold(self.table, events)
            setting_up = self.setting_up.then(self.table, entry.command, events, table)
        except (LookupError, ValueError):
            raise BadLog(f"Entry {n} has an event that does not fit what came before.") from None
        if Joined in kinds:
            cast = cast | {event.who: event.fighter for event in events if isinstance(event, Joined)}
        happening = Happening(
            n, entry.time, digest, entry.rules_version, entry.command, events, self.table, table, setting_up
        )
        return Chronicle(self.header, table, Head(n, digest), self.happenings.plus(happening), cast, setting_up)

    def told(self, happening: Happening, audience: Audience) -> Told:
        audience = self.setting_up.narrowed(audience, happening.after)
        return tell(self.system, happening.before, happening.command, happening.events, audience)
