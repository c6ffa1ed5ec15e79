"""What one audience is sent of a table, and what one seat is offered."""

import structlog
from msgspec.structs import replace

from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.system import System
from counterturn_domain.grid.strips import strips_of
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_projections.audience import Audience
from counterturn_projections.audit.history import AppliedEntry, Viewer
from counterturn_projections.narration.entries import NarratedEntry
from counterturn_projections.offers.seat_offer import MenuCache, offer
from counterturn_projections.views.map_queries import in_sight
from counterturn_projections.views.seats import seat_view
from counterturn_projections.views.table import ViewBuilder
from counterturn_projections.wire.messages import Head, Offer, Seen, Snapshot, Update
from counterturn_projections.wire.patching import diff, shortened
from counterturn_projections.wire.story import Line
from counterturn_projections.wire.view import View
from counterturn_server.broadcast.framing import Framed, encoded
from counterturn_server.log.loaded import RECENT_ENTRIES, LoadedLog

logger = structlog.get_logger()

PAGE_OF_LINES = 200
"""As many as the browser shows before it is asked for earlier ones."""


class AudienceFeed:
    """A feed builds one audience's updates and snapshots. An update is encoded once, however many sockets get it."""

    def __init__(self, system: System, table: Table, audience: Audience) -> None:
        self._audience = audience
        self._n = table.n
        self._view_builder = ViewBuilder(system, audience)
        self._view = self._view_builder.view(table)
        self._story: dict[int, dict[Audience, tuple[Line, ...]]] = {}
        """The lines of each recent entry, for each audience that one of this feed's seats belonged to then."""
        self._latest: tuple[Update, View] | None = None
        """The update that brought it to the latest entry, unless it began there, and the view before that."""
        self._encoded: dict[bool, Framed] = {}
        self._seen: tuple[TileSet, Framed] | None = None

    def snapshot_for(
        self, log: LoadedLog, seat: Seat, diverged: bool, story_to: int = 0, *, brief: bool = False
    ) -> Framed:
        """A seat's snapshot. Its story is the seat's own, since the seat may once have had another audience.

        It goes on from `story_to`, if that entry is a recent one of this encounter. Otherwise a `brief` one has only
        the last page.
        """
        viewer = Viewer(log.recent_history, seat)
        recent = viewer.history.entries
        continues, cut_at = story_to >= recent[0].n, 0
        lines: list[Line] = []
        for past in reversed(recent[story_to + 1 - recent[0].n :] if continues else recent):
            if brief and not continues and len(lines) >= PAGE_OF_LINES:
                cut_at = past.n + 1
                break
            audience, told = _audience_then(viewer, past), self._story.setdefault(past.n, {})
            if audience not in told:
                told[audience] = _narrated(log, past, audience).lines
            lines[:0] = told[audience]
        header = log.header
        follows = Head(header.first - 1, header.previous) if header.previous else None
        story = tuple(lines)
        return encoded(Snapshot(seat_view(seat), log.head, self._view, story, diverged, follows, continues, cut_at))

    def seen(self, table: Table) -> Framed:
        """The tiles that the audience sees. They are encoded again only when they have changed."""
        tiles = in_sight(table, self._audience)
        if self._seen is None or self._seen[0] != tiles:
            self._seen = tiles, encoded(Seen(strips_of(tiles)))
        return self._seen[1]

    def advance(self, log: LoadedLog) -> None:
        """Moves on by one entry, unless it already has."""
        if log.head.n != self._n:
            now = self._view_builder.view(log.table)
            audience = log.setup_visibility.narrowed(self._audience, log.table)
            told = _narrated(log, log.latest, audience)
            update = Update(log.head, diff(self._view, now), told.lines, told.strides, told.reveal)
            self._latest, self._encoded = (update, self._view), {}
            self._n, self._view = log.head.n, now
            self._story[self._n] = {audience: told.lines}
            self._story.pop(self._n - RECENT_ENTRIES, None)

    def update(self, *, lean: bool) -> Framed | None:
        """What brought it to the latest entry, if anything did. Only the kinds that some socket gets are encoded."""
        if self._latest is None:
            return None
        update, before = self._latest
        lean = lean and bool(update.patch.vitals)
        if lean not in self._encoded:
            self._encoded[lean] = encoded(replace(update, patch=shortened(update.patch, before)) if lean else update)
        return self._encoded[lean]

    def forget_update(self) -> None:
        """Frees the update once every seat has it, since the table may now be idle for long."""
        self._latest, self._encoded = None, {}


def story_before(log: LoadedLog, seat: Seat, n: int) -> tuple[Line, ...]:
    """The part of a seat's story that a brief snapshot leaves out."""
    viewer = Viewer(log.recent_history, seat)
    earlier = (past for past in viewer.history.entries if past.n < n)
    return tuple(line for past in earlier for line in _narrated(log, past, _audience_then(viewer, past)).lines)


def offered(log: LoadedLog, seat: Seat, menus: MenuCache, *, lean: bool) -> Offer:
    """What a seat may do now. A bug here gives an empty offer, so that the GM can still come in and rewind."""
    try:
        return offer(log.system, log.table, seat, menus, lean=lean)
    except Exception:
        logger.exception("cannot make an offer", entry=log.head.n, to=seat.id)
        return Offer(None, ())


def _audience_then(viewer: Viewer, entry: AppliedEntry) -> Audience:
    return replace(viewer.audience(entry), plays=())


def _narrated(log: LoadedLog, entry: AppliedEntry, audience: Audience) -> NarratedEntry:
    """An entry in words. A bug here gives a stand-in line, or every later snapshot would fail too."""
    try:
        return log.told(entry, audience)
    except Exception:
        n = entry.n
        logger.exception("cannot narrate an entry", entry=n)
        return NarratedEntry((Line(n, "note", f"The server failed to put entry {n} into words."),), (), None)
