"""What one audience is sent of a table, and what one seat is offered."""

from collections import deque
from itertools import chain

import structlog

from counterturn_domain.engine.seats import Seat
from counterturn_projections.audience import Audience
from counterturn_projections.audit.annals import Happening
from counterturn_projections.narration import Told
from counterturn_projections.options import offer
from counterturn_projections.views import Viewpoint
from counterturn_projections.wire.messages import Offer, Snapshot, Update
from counterturn_projections.wire.patching import diff
from counterturn_projections.wire.story import Line
from counterturn_projections.wire.view import SeatView
from counterturn_server.chronicle import REMEMBERED, Chronicle
from counterturn_server.tables.outbox import Framed, encoded

logger = structlog.get_logger()


class Screen:
    """What one audience sees. It is worked out and encoded once, however many sockets show it."""

    def __init__(self, chronicle: Chronicle, audience: Audience) -> None:
        self._audience = audience
        self._head = chronicle.head
        self._viewpoint = Viewpoint(chronicle.system, audience)
        self._view = self._viewpoint.view(chronicle.table)
        self._story = deque((_told(chronicle, past, audience).lines for past in chronicle.recent), REMEMBERED)
        self.update: Framed | None = None
        """What brought it to the latest entry, unless it began there."""

    def snapshot(self, seat: SeatView, diverged: bool) -> Framed:
        return encoded(Snapshot(seat, self._head, self._view, tuple(chain(*self._story)), diverged))

    def advance(self, chronicle: Chronicle) -> None:
        """Moves on by one entry, unless it already has."""
        if chronicle.head != self._head:
            now = self._viewpoint.view(chronicle.table)
            told = _told(chronicle, chronicle.latest, self._audience)
            self.update = encoded(Update(chronicle.head, diff(self._view, now), told.lines, told.strides, told.reveal))
            self._head, self._view = chronicle.head, now
            self._story.append(told.lines)


def offered(chronicle: Chronicle, seat: Seat) -> Offer:
    """A bug here must not lock the table: without an offer, the GM can still come in and rewind."""
    try:
        return offer(chronicle.system, chronicle.table, seat)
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
