"""Everybody who is watching a table on this node, and what each was last shown."""

from dataclasses import dataclass, field

import structlog

from counterturn_projections.audience import Audience, audience_of
from counterturn_projections.views import seat_view
from counterturn_projections.wire.messages import Refusal
from counterturn_projections.wire.view import SeatView
from counterturn_server import metrics
from counterturn_server.chronicle import Chronicle
from counterturn_server.tables.outbox import Outbox, Parting, encoded
from counterturn_server.tables.screen import Screen, offered

logger = structlog.get_logger()

NO_SEAT = Refusal(None, "forbidden", "This link opens no seat. It may have been revoked: ask the GM for a new one.")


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
    return Bench(seat_view(seat), audience_of(chronicle.table, seat), encoded(offered(chronicle, seat)), {*outboxes})
