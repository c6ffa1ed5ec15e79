"""One encounter's log, checked and folded up to some entry."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from counterturn_domain.engine.fold import fold
from counterturn_domain.engine.system import System
from counterturn_domain.engine.table import Table
from counterturn_domain.systems import SYSTEMS
from counterturn_projections.audience import Audience
from counterturn_projections.narration import Told, tell
from counterturn_projections.wire.messages import Head
from counterturn_server.log import Entry, Header, header_hash, read_header, unseal

REMEMBERED = 200
"""How many entries are narrated to somebody who joins."""


class Happening(NamedTuple):
    before: Table
    entry: Entry


@dataclass(frozen=True, slots=True)
class Chronicle:
    header: Header
    table: Table
    head: Head
    recent: tuple[Happening, ...] = ()

    @classmethod
    def begin(cls, header_line: bytes) -> Self:
        header = read_header(header_line)
        return cls(header, Table(n=header.first - 1), Head(header.first - 1, header_hash(header_line)))

    @property
    def system(self) -> System:
        return SYSTEMS[self.header.rules]

    @property
    def latest(self) -> Entry:
        return self.recent[-1].entry

    def then(self, line: bytes) -> Self:
        """The chronicle one entry later. Raises `BadLog` unless the line is the next in the chain."""
        entry, digest = unseal(line, self.header.rules, self.head.n + 1, self.head.hash)
        return replace(
            self,
            table=fold(self.table, entry.events),
            head=Head(entry.n, digest),
            recent=(*self.recent[1 - REMEMBERED :], Happening(self.table, entry)),
        )

    def told(self, happening: Happening, audience: Audience) -> Told:
        return tell(self.system, happening.before, happening.entry.command, happening.entry.events, audience)
