"""Sends a table's entries to the sockets on this node."""

from dataclasses import dataclass, field
from typing import NamedTuple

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


class Welcome(NamedTuple):
    """A welcome is what a socket is sent as it joins, with what the broadcaster keeps for its seat."""

    sockets: SeatSockets
    feed: AudienceFeed
    messages: tuple[Framed, Framed]


class SeatUpdate(NamedTuple):
    """This is what one entry makes of a seat, and what its sockets are sent."""

    seat: Seat
    audience: Audience
    offer: Offer
    update: Framed | None
    fresh_start: tuple[Framed, ...]
    """A snapshot and the offer, where no update will do."""


class Updates(NamedTuple):
    """These are all the messages of one entry. A seat that cannot be shown it has the code to be closed with."""

    seats: list[tuple[SeatSockets, SeatUpdate | CloseCode]]
    feeds: dict[Audience, AudienceFeed]


class Broadcaster:
    """The broadcaster groups sockets by seat, and sends each seat its audience's update and its own offer.

    `welcome` and `updates` make the messages. They touch no socket, so a worker may run them, one at a time, while
    sockets leave. `admit` and `send` then deliver them.
    """

    def __init__(self) -> None:
        self._seats: dict[str, SeatSockets] = {}
        self._menus = MenuCache()
        self._feeds: dict[Audience, AudienceFeed] = {}
        """Each is at the latest entry: `send` drops those that nobody watches."""

    def watching(self) -> list[SeatSockets]:
        return list(self._seats.values())

    def welcome(self, log: LoadedLog, seat: Seat, diverged: bool) -> Welcome:
        sockets = self._seats.get(seat.id) or SeatSockets(
            seat, audience_of(log.table, seat), offered(log, seat, self._menus)
        )
        feed = self._feeds.get(sockets.audience) or AudienceFeed(log, sockets.audience)
        return Welcome(sockets, feed, (feed.snapshot_for(log, seat, diverged), encoded(sockets.offer)))

    def admit(self, welcome: Welcome, outbox: Outbox) -> None:
        sockets = self._seats[welcome.sockets.seat.id] = welcome.sockets
        self._feeds[sockets.audience] = welcome.feed
        outbox.start_over(*welcome.messages)
        sockets.outboxes.add(outbox)

    def leave(self, seat: str, outbox: Outbox) -> None:
        if sockets := self._seats.get(seat):
            sockets.outboxes.discard(outbox)
            if not sockets.outboxes:
                del self._seats[seat]

    def updates(self, log: LoadedLog, watching: list[SeatSockets]) -> Updates:
        """The messages of the latest entry. It is already stored, so no failure here may reach its sender."""
        previous_feeds, made = {} if log.head.n == log.header.first else self._feeds, Updates([], {})
        for sockets in watching:
            try:
                made.seats.append((sockets, self._seat_update(log, sockets, previous_feeds, made.feeds)))
            except Exception:
                logger.exception("cannot show an entry", entry=log.head.n, to=sockets.seat.id)
                made.seats.append((sockets, CloseCode.INTERNAL))
        for feed in made.feeds.values():
            feed.update = None  # The table may now be idle for long.
        return made

    def send(self, log: LoadedLog, updates: Updates) -> None:
        self._feeds = updates.feeds
        for sockets, made in updates.seats:
            if self._seats.get(id := sockets.seat.id) is not sockets:
                continue
            if isinstance(made, SeatUpdate):
                self._send_to_seat(log, sockets, made)
            else:
                self._disconnect(id, made, *([encoded(NO_SEAT)] if made is CloseCode.FORBIDDEN else []))

    def disconnect_all(self, close_code: CloseCode, *final_messages: Framed) -> None:
        self._feeds.clear()
        for seat in list(self._seats):
            self._disconnect(seat, close_code, *final_messages)

    def _seat_update(
        self,
        log: LoadedLog,
        sockets: SeatSockets,
        previous_feeds: dict[Audience, AudienceFeed],
        feeds: dict[Audience, AudienceFeed],
    ) -> SeatUpdate | CloseCode:
        if (seat := seat_of(log.table, sockets.seat.id)) is None:
            return CloseCode.FORBIDDEN
        audience, offer = sockets.audience, sockets.offer
        reseated = seat is not sockets.seat and seat_view(seat) != seat_view(sockets.seat)
        if reseated or seat.combatants:  # Nothing else moves a seat to another side.
            audience = audience_of(log.table, seat)
            reseated = reseated or audience != sockets.audience
        if reseated or seat.combatants or seat.role == "gm":  # Nobody else is ever offered anything.
            offer = offered(log, seat, self._menus)
        if (feed := feeds.get(audience)) is None:
            feed = previous_feeds.pop(audience, None) or AudienceFeed(log, audience)
            feed.advance(log)
            feeds[audience] = feed
        if reseated or (update := feed.update) is None:
            return SeatUpdate(seat, audience, offer, None, (feed.snapshot_for(log, seat, False), encoded(offer)))
        if offer is not sockets.offer and offer != sockets.offer:
            update = Framed(update + encoded(offer))
        return SeatUpdate(seat, audience, offer, update, ())

    def _send_to_seat(self, log: LoadedLog, sockets: SeatSockets, made: SeatUpdate) -> None:
        sockets.seat, sockets.audience, sockets.offer, update, fresh_start = made
        for outbox in sockets.outboxes:
            if update:
                if outbox.post(update):
                    continue
                metrics.resynced.inc()
            fresh_start = fresh_start or self.welcome(log, made.seat, diverged=False).messages
            outbox.start_over(*fresh_start)

    def _disconnect(self, seat: str, close_code: CloseCode, *final_messages: Framed) -> None:
        for outbox in self._seats.pop(seat).outboxes:
            outbox.close(close_code, *final_messages)
