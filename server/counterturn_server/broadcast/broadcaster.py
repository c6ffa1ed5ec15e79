"""Sends a table's entries to the sockets on this node."""

from dataclasses import dataclass, field

import structlog

from counterturn_domain.engine.model.seats import SPECTATOR, Seat
from counterturn_domain.engine.model.table import Table
from counterturn_projections.audience import Audience, audience_of
from counterturn_projections.offers.menus import MenuCache
from counterturn_projections.views.seats import seat_view
from counterturn_projections.wire.messages import Offer, Refusal
from counterturn_server.broadcast.audience_feed import AudienceFeed, offered
from counterturn_server.broadcast.outbox import CloseCode, Framed, Outbox, encoded
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops import metrics
from counterturn_server.repository.links import SIGNED_OUT

logger = structlog.get_logger()

NO_SEAT = Refusal(None, "forbidden", SIGNED_OUT)


def seat_of(table: Table, id: str) -> Seat | None:
    """A seat of the table, or the spectator's view that the GM may look through at any table."""
    return SPECTATOR if id == SPECTATOR.id else table.seats.get(id)


@dataclass(slots=True)
class SeatSockets:
    """These are one seat's sockets, with the audience and offer that they were last sent."""

    seat: Seat
    audience: Audience
    offer: Offer
    outboxes: set[Outbox] = field(default_factory=set)


class Broadcaster:
    """The broadcaster groups sockets by seat, and sends each seat its audience's update and its own offer."""

    def __init__(self) -> None:
        self._seats: dict[str, SeatSockets] = {}
        self._menus = MenuCache()
        self._feeds: dict[Audience, AudienceFeed] = {}
        """Each is at the latest entry: `show` drops those that nobody watches."""

    def join(self, log: LoadedLog, seat: Seat, outbox: Outbox, diverged: bool) -> None:
        sockets = self._seats.get(seat.id) or SeatSockets(
            seat, audience_of(log.table, seat), offered(log, seat, self._menus)
        )
        feed = self._feeds.get(sockets.audience) or self._feed(log, sockets.audience, None)
        outbox.start_over(feed.snapshot_for(log, seat, diverged), encoded(sockets.offer))
        sockets.outboxes.add(outbox)
        self._seats[seat.id] = sockets

    def leave(self, seat: str, outbox: Outbox) -> None:
        if sockets := self._seats.get(seat):
            sockets.outboxes.discard(outbox)
            if not sockets.outboxes:
                del self._seats[seat]

    def show(self, log: LoadedLog) -> None:
        """Tells everybody of the latest entry. It is already stored, so no failure here may reach its sender."""
        opening = log.head.n == log.header.first
        previous_feeds, self._feeds = {} if opening else self._feeds, {}
        for id, sockets in list(self._seats.items()):
            if (seat := seat_of(log.table, id)) is None:
                self._disconnect(id, CloseCode.FORBIDDEN, encoded(NO_SEAT))
                continue
            try:
                self._show_seat(log, sockets, seat, previous_feeds)
            except Exception:
                logger.exception("cannot show an entry", entry=log.head.n, to=id)
                self._disconnect(id, CloseCode.INTERNAL)
        for feed in self._feeds.values():
            feed.update = None  # It is sent, and the table may now be idle for long.

    def disconnect_all(self, close_code: CloseCode, *final_messages: Framed) -> None:
        self._feeds.clear()
        for seat in list(self._seats):
            self._disconnect(seat, close_code, *final_messages)

    def _show_seat(
        self, log: LoadedLog, sockets: SeatSockets, seat: Seat, previous_feeds: dict[Audience, AudienceFeed]
    ) -> None:
        audience, offer = sockets.audience, sockets.offer
        reseated = seat is not sockets.seat and seat_view(seat) != seat_view(sockets.seat)
        if reseated or seat.combatants:  # Nothing else moves a seat to another side.
            audience = audience_of(log.table, seat)
            reseated = reseated or audience != sockets.audience
        if reseated or seat.combatants or seat.role == "gm":  # Nobody else is ever offered anything.
            offer = offered(log, seat, self._menus)
        feed = self._feeds.get(audience) or self._feed(log, audience, previous_feeds.pop(audience, None))
        update = None if reseated else feed.update
        if update and offer is not sockets.offer and offer != sockets.offer:
            update = Framed(update + encoded(offer))
        sockets.seat, sockets.audience, sockets.offer = seat, audience, offer

        snapshot = None
        for outbox in sockets.outboxes:
            if update:
                if outbox.post(update):
                    continue
                metrics.resynced.inc()
            snapshot = snapshot or (feed.snapshot_for(log, seat, diverged=False), encoded(offer))
            outbox.start_over(*snapshot)

    def _feed(self, log: LoadedLog, audience: Audience, previous: AudienceFeed | None) -> AudienceFeed:
        feed = previous or AudienceFeed(log, audience)
        feed.advance(log)
        self._feeds[audience] = feed
        return feed

    def _disconnect(self, seat: str, close_code: CloseCode, *final_messages: Framed) -> None:
        for outbox in self._seats.pop(seat).outboxes:
            outbox.close(close_code, *final_messages)
