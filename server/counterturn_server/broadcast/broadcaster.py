"""Everybody who is watching a table on this node, and what each was last shown."""

from dataclasses import dataclass, field

import structlog

from counterturn_domain.engine.model.seats import SPECTATOR, Seat
from counterturn_domain.engine.model.table import Table
from counterturn_projections.audience import Audience, audience_of
from counterturn_projections.offers.menus import MenuCache
from counterturn_projections.views.seats import seat_view
from counterturn_projections.wire.messages import Offer, Refusal
from counterturn_server.broadcast.audience_feed import Screen, offered
from counterturn_server.broadcast.outbox import Framed, Outbox, Parting, encoded
from counterturn_server.log.loaded import Chronicle
from counterturn_server.ops import metrics
from counterturn_server.repository.links import SIGNED_OUT

logger = structlog.get_logger()

NO_SEAT = Refusal(None, "forbidden", SIGNED_OUT)


def seat_of(table: Table, id: str) -> Seat | None:
    """A seat of the table, or the spectator's view that the GM may look through at any table."""
    return SPECTATOR if id == SPECTATOR.id else table.seats.get(id)


@dataclass(slots=True)
class Bench:
    """One seat's sockets."""

    seat: Seat
    audience: Audience
    offer: Offer
    outboxes: set[Outbox] = field(default_factory=set)


class Gallery:
    def __init__(self) -> None:
        self._benches: dict[str, Bench] = {}
        self._menus = MenuCache()
        self._screens: dict[Audience, Screen] = {}
        """Each is at the latest entry: `show` drops those that nobody watches."""

    def join(self, chronicle: Chronicle, seat: Seat, outbox: Outbox, diverged: bool) -> None:
        bench = self._benches.get(seat.id) or Bench(
            seat, audience_of(chronicle.table, seat), offered(chronicle, seat, self._menus)
        )
        screen = self._screens.get(bench.audience) or self._screen(chronicle, bench.audience, None)
        outbox.start_over(screen.snapshot_for(chronicle, seat, diverged), encoded(bench.offer))
        bench.outboxes.add(outbox)
        self._benches[seat.id] = bench

    def leave(self, seat: str, outbox: Outbox) -> None:
        if bench := self._benches.get(seat):
            bench.outboxes.discard(outbox)
            if not bench.outboxes:
                del self._benches[seat]

    def show(self, chronicle: Chronicle) -> None:
        """Tells everybody of the latest entry. It is already stored, so no failure here may reach its sender."""
        opening = chronicle.head.n == chronicle.header.first
        behind, self._screens = {} if opening else self._screens, {}
        for id, bench in list(self._benches.items()):
            if (seat := seat_of(chronicle.table, id)) is None:
                self._dismiss(id, Parting.FORBIDDEN, encoded(NO_SEAT))
                continue
            try:
                self._show_bench(chronicle, bench, seat, behind)
            except Exception:
                logger.exception("cannot show an entry", entry=chronicle.head.n, to=id)
                self._dismiss(id, Parting.INTERNAL)
        for screen in self._screens.values():
            screen.update = None  # It is sent, and the table may now be idle for long.

    def dismiss_all(self, parting: Parting, *last_words: Framed) -> None:
        self._screens.clear()
        for seat in list(self._benches):
            self._dismiss(seat, parting, *last_words)

    def _show_bench(self, chronicle: Chronicle, bench: Bench, seat: Seat, behind: dict[Audience, Screen]) -> None:
        audience, offer = bench.audience, bench.offer
        reseated = seat is not bench.seat and seat_view(seat) != seat_view(bench.seat)
        if reseated or seat.combatants:  # Nothing else moves a seat to another side.
            audience = audience_of(chronicle.table, seat)
            reseated = reseated or audience != bench.audience
        if reseated or seat.combatants or seat.role == "gm":  # Nobody else is ever offered anything.
            offer = offered(chronicle, seat, self._menus)
        screen = self._screens.get(audience) or self._screen(chronicle, audience, behind.pop(audience, None))
        news = None if reseated else screen.update
        if news and offer is not bench.offer and offer != bench.offer:
            news = Framed(news + encoded(offer))
        bench.seat, bench.audience, bench.offer = seat, audience, offer

        afresh = None
        for outbox in bench.outboxes:
            if news:
                if outbox.post(news):
                    continue
                metrics.resynced.inc()
            afresh = afresh or (screen.snapshot_for(chronicle, seat, diverged=False), encoded(offer))
            outbox.start_over(*afresh)

    def _screen(self, chronicle: Chronicle, audience: Audience, one_behind: Screen | None) -> Screen:
        screen = one_behind or Screen(chronicle, audience)
        screen.advance(chronicle)
        self._screens[audience] = screen
        return screen

    def _dismiss(self, seat: str, parting: Parting, *last_words: Framed) -> None:
        for outbox in self._benches.pop(seat).outboxes:
            outbox.close(parting, *last_words)
