"""Everybody who is watching a table on this node, and what each was last shown."""

from collections import deque
from dataclasses import dataclass, field
from itertools import chain

import structlog

from counterturn_domain.engine.table import Seat
from counterturn_projections.audience import Audience, audience_of
from counterturn_projections.audit.annals import Happening
from counterturn_projections.narration import Told
from counterturn_projections.options import offer
from counterturn_projections.views import seat_view, view
from counterturn_projections.wire.messages import Offer, Refusal, Snapshot, Update
from counterturn_projections.wire.patching import diff
from counterturn_projections.wire.story import Line
from counterturn_projections.wire.view import SeatView
from counterturn_server import metrics
from counterturn_server.chronicle import REMEMBERED, Chronicle
from counterturn_server.tables.outbox import Outbox, Parting, encoded

logger = structlog.get_logger()

NO_SEAT = Refusal(None, "forbidden", "This link opens no seat. It may have been revoked: ask the GM for a new one.")


class Screen:
    """What one audience sees. It is worked out and encoded once, however many sockets show it."""

    def __init__(self, chronicle: Chronicle, audience: Audience) -> None:
        self._audience = audience
        self._head = chronicle.head
        self._view = view(chronicle.system, chronicle.table, audience)
        self._story = deque((_told(chronicle, past, audience).lines for past in chronicle.recent), REMEMBERED)
        self.update: str | None = None
        """What brought it to the latest entry, unless it began there."""

    def snapshot(self, seat: SeatView, diverged: bool) -> str:
        return encoded(Snapshot(seat, self._head, self._view, tuple(chain(*self._story)), diverged))

    def advance(self, chronicle: Chronicle) -> None:
        """Moves on by one entry, unless it already has."""
        if chronicle.head != self._head:
            now = view(chronicle.system, chronicle.table, self._audience)
            told = _told(chronicle, chronicle.latest, self._audience)
            self.update = encoded(Update(chronicle.head, diff(self._view, now), told.lines, told.strides, told.reveal))
            self._head, self._view = chronicle.head, now
            self._story.append(told.lines)


@dataclass
class Bench:
    """One seat's sockets."""

    seat: SeatView
    audience: Audience
    offer: str
    outboxes: set[Outbox] = field(default_factory=set)


class Gallery:
    def __init__(self) -> None:
        self._benches: dict[str, Bench] = {}
        self._screens: dict[Audience, Screen] = {}

    def join(self, chronicle: Chronicle, seat: str, outbox: Outbox, diverged: bool) -> None:
        bench = self._benches.get(seat) or _bench(chronicle, seat)
        outbox.start_over(self._screen(chronicle, bench.audience).snapshot(bench.seat, diverged), bench.offer)
        bench.outboxes.add(outbox)
        self._benches[seat] = bench

    def leave(self, seat: str, outbox: Outbox) -> None:
        if bench := self._benches.get(seat):
            bench.outboxes.discard(outbox)
            if not bench.outboxes:
                del self._benches[seat]

    def show(self, chronicle: Chronicle) -> None:
        """Tells everybody of the latest entry. It is already stored, so no failure here may reach its sender."""
        opening = chronicle.head.n == chronicle.header.first
        watched = set() if opening else {bench.audience for bench in self._benches.values()}
        self._screens = {audience: screen for audience, screen in self._screens.items() if audience in watched}
        for seat, bench in list(self._benches.items()):
            if seat not in chronicle.table.seats:
                self._dismiss(seat, Parting.FORBIDDEN, encoded(NO_SEAT))
                continue
            try:
                self._show_bench(chronicle, bench)
            except Exception:
                logger.exception("cannot show an entry", entry=chronicle.head.n, to=seat)
                self._dismiss(seat, Parting.INTERNAL)

    def dismiss_all(self, parting: Parting, *last_words: str) -> None:
        self._screens.clear()
        for seat in list(self._benches):
            self._dismiss(seat, parting, *last_words)

    def _show_bench(self, chronicle: Chronicle, old: Bench) -> None:
        new = self._benches[old.seat.id] = _bench(chronicle, old.seat.id, *old.outboxes)
        screen = self._screen(chronicle, new.audience)
        reseated = (new.seat, new.audience) != (old.seat, old.audience)
        for outbox in new.outboxes:
            if outbox.full:
                metrics.resynced.inc()
            if screen.update is None or reseated or outbox.full:
                outbox.start_over(screen.snapshot(new.seat, diverged=False), new.offer)
                continue
            outbox.post(screen.update)
            if new.offer != old.offer:
                outbox.post(new.offer)

    def _screen(self, chronicle: Chronicle, audience: Audience) -> Screen:
        """A screen is never more than one entry behind: `show` drops those that nobody watches."""
        screen = self._screens[audience] = self._screens.get(audience) or Screen(chronicle, audience)
        screen.advance(chronicle)
        return screen

    def _dismiss(self, seat: str, parting: Parting, *last_words: str) -> None:
        for outbox in self._benches.pop(seat).outboxes:
            outbox.close(parting, *last_words)


def _bench(chronicle: Chronicle, seat_id: str, *outboxes: Outbox) -> Bench:
    seat = chronicle.table.seats[seat_id]
    return Bench(seat_view(seat), audience_of(chronicle.table, seat), encoded(_offer(chronicle, seat)), {*outboxes})


def _offer(chronicle: Chronicle, seat: Seat) -> Offer:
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
