"""What one audience is sent of a table, and what one seat is offered."""

import structlog
from msgspec.structs import replace

from counterturn_domain.engine.model.seats import Seat
from counterturn_projections.audience import Audience
from counterturn_projections.audit.history import Happening, Viewer
from counterturn_projections.narration.entries import Told
from counterturn_projections.offers.menus import MenuCache
from counterturn_projections.offers.seat_offer import offer
from counterturn_projections.views.seats import seat_view
from counterturn_projections.views.table import Viewpoint
from counterturn_projections.wire.messages import Head, Offer, Snapshot, Update
from counterturn_projections.wire.patching import diff
from counterturn_projections.wire.story import Line
from counterturn_server.broadcast.outbox import Framed, encoded
from counterturn_server.log.loaded import REMEMBERED, Chronicle

logger = structlog.get_logger()


class Screen:
    """What one audience sees. It is worked out and encoded once, however many sockets show it."""

    def __init__(self, chronicle: Chronicle, audience: Audience) -> None:
        self._audience = audience
        self._head = chronicle.head
        self._viewpoint = Viewpoint(chronicle.system, audience)
        self._view = self._viewpoint.view(chronicle.table)
        self._story: dict[int, dict[Audience, tuple[Line, ...]]] = {}
        """The lines of each recent entry, for each audience that one of this screen's seats belonged to then."""
        self.update: Framed | None = None
        """What brought it to the latest entry, unless it began there."""

    def snapshot_for(self, chronicle: Chronicle, seat: Seat, diverged: bool) -> Framed:
        """The story is the seat's own, since it may not always have been with this audience."""
        viewer = Viewer(chronicle.recent_annals, seat)
        lines: list[Line] = []
        for past in viewer.annals.happenings:
            audience, told = replace(viewer.audience(past), plays=()), self._story.setdefault(past.n, {})
            if audience not in told:
                told[audience] = _told(chronicle, past, audience).lines
            lines += told[audience]
        header = chronicle.header
        follows = Head(header.first - 1, header.previous) if header.previous else None
        return encoded(Snapshot(seat_view(seat), self._head, self._view, tuple(lines), diverged, follows=follows))

    def advance(self, chronicle: Chronicle) -> None:
        """Moves on by one entry, unless it already has."""
        if chronicle.head != self._head:
            now = self._viewpoint.view(chronicle.table)
            audience = chronicle.setting_up.narrowed(self._audience, chronicle.table)
            told = _told(chronicle, chronicle.latest, audience)
            self.update = encoded(Update(chronicle.head, diff(self._view, now), told.lines, told.strides, told.reveal))
            self._head, self._view = chronicle.head, now
            self._story[self._head.n] = {audience: told.lines}
            self._story.pop(self._head.n - REMEMBERED, None)


def offered(chronicle: Chronicle, seat: Seat, menus: MenuCache) -> Offer:
    """A bug here must not lock the table: without an offer, the GM can still come in and rewind."""
    try:
        return offer(chronicle.system, chronicle.table, seat, menus)
    except Exception:
        logger.exception("cannot make an offer", entry=chronicle.head.n, to=seat.id)
        return Offer(None, ())


def _told(chronicle: Chronicle, happening: Happening, audience: Audience) -> Told:
    """Nor must one here, though every snapshot tells the entry again."""
    try:
        return chronicle.told(happening, audience)
    except Exception:
        n = happening.n
        logger.exception("cannot narrate an entry", entry=n)
        return Told((Line(n, "note", f"The server failed to put entry {n} into words."),), (), None)
