"""Sends a table's entries to the sockets on this node."""

from dataclasses import dataclass, field
from typing import NamedTuple, cast

import structlog

from counterturn_domain.engine.model.seats import SPECTATOR, Seat
from counterturn_domain.engine.model.table import Table
from counterturn_domain.grid.answers import Answers
from counterturn_projections.audience import Audience, audience_of
from counterturn_projections.offers.seat_offer import MenuCache
from counterturn_projections.views.seats import seat_view
from counterturn_projections.wire.messages import Offer, Refusal
from counterturn_server.broadcast.audience_feed import AudienceFeed, offered
from counterturn_server.broadcast.framing import Framed, as_json, encoded, framed, joined
from counterturn_server.broadcast.outbox import CloseCode, Outbox
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops import metrics
from counterturn_server.repository.links import SIGNED_OUT

logger = structlog.get_logger()

NO_SEAT = Refusal(None, "forbidden", SIGNED_OUT)
_NO_OFFER = as_json(Offer(None, ()))


def seat_of(table: Table, id: str) -> Seat | None:
    """A seat of the table, or the spectator's view that the GM may look through at any table."""
    return SPECTATOR if id == SPECTATOR.id else table.seats.get(id)


@dataclass(slots=True)
class SeatSockets:
    """These are one seat's lean sockets, or its others, with the audience, offer and sight that they were last sent."""

    seat: Seat
    lean: bool
    audience: Audience
    offer_hash: int
    seen_hash: int
    outboxes: set[Outbox] = field(default_factory=set)
    lagging: bool = False
    """One of them has too much waiting, so the next entry comes with a fresh start too."""

    @property
    def key(self) -> tuple[str, bool]:
        return self.seat.id, self.lean


class Welcome(NamedTuple):
    """A welcome is what a socket is sent as it joins, with what the broadcaster keeps for its seat."""

    sockets: SeatSockets
    feed: AudienceFeed
    messages: tuple[Framed, ...]


class SeatUpdate(NamedTuple):
    """This is what one entry makes of a seat, and what its sockets are sent."""

    seat: Seat
    audience: Audience
    offer_hash: int
    seen_hash: int
    update: Framed | None
    fresh_start: tuple[Framed, ...]
    """A snapshot and what follows it, where an update will not do for every socket."""


class Updates(NamedTuple):
    """These are all the messages of one entry. A seat that cannot be shown it has the code to be closed with."""

    seats: list[tuple[SeatSockets, SeatUpdate | CloseCode]]
    feeds: dict[Audience, AudienceFeed]


class Broadcaster:
    """The broadcaster groups sockets by seat, and sends each seat its audience's update and its own offer.

    `welcome` and `updates` make the messages. They touch no socket, so a worker may run them, one at a time, while
    sockets leave. `admit` and `send` then deliver them. Its feeds and menus are a cache, which a node that is short
    of room empties.
    """

    def __init__(self) -> None:
        self._seats: dict[tuple[str, bool], SeatSockets] = {}
        self._cache = Answers(grows=False)

    @property
    def _feeds(self) -> dict[Audience, AudienceFeed]:
        """Each is at the latest entry: `send` drops those that nobody watches."""
        return cast("dict[Audience, AudienceFeed]", self._cache.to(AudienceFeed))

    def watching(self) -> list[SeatSockets]:
        return list(self._seats.values())

    def welcome(self, log: LoadedLog, seat: Seat, diverged: bool, *, lean: bool = False, story_to: int = 0) -> Welcome:
        audience = audience_of(log.table, seat)
        feed = self._feeds.get(audience) or AudienceFeed(log.system, log.table, audience)
        offer, seen = self._offer(log, seat, lean=lean), (feed.seen(log.table),) if lean else ()
        sockets = self._seats.get((seat.id, lean)) or SeatSockets(seat, lean, audience, hash(offer), hash(seen))
        brief = lean and not seat.delay  # A delayed seat cannot ask for the rest.
        return Welcome(
            sockets, feed, (feed.snapshot_for(log, seat, diverged, story_to, brief=brief), framed(offer), *seen)
        )

    def admit(self, welcome: Welcome, outbox: Outbox) -> None:
        sockets = self._seats[welcome.sockets.key] = welcome.sockets
        self._feeds[sockets.audience] = welcome.feed
        outbox.start_over(*welcome.messages)
        sockets.outboxes.add(outbox)

    def leave(self, seat: str, outbox: Outbox) -> None:
        for lean in (False, True):
            if sockets := self._seats.get((seat, lean)):
                sockets.outboxes.discard(outbox)
                if not sockets.outboxes:
                    del self._seats[sockets.key]

    def updates(self, log: LoadedLog, watching: list[SeatSockets]) -> Updates:
        """The messages of the latest entry. It is already stored, so no failure here may reach its sender."""
        made = Updates([], {})
        for sockets in watching:
            try:
                made.seats.append((sockets, self._seat_update(log, sockets, watching, made.feeds)))
            except Exception:
                logger.exception("cannot show an entry", entry=log.head.n, to=sockets.seat.id)
                made.seats.append((sockets, CloseCode.INTERNAL))
        for feed in made.feeds.values():
            feed.forget_update()
        return made

    def send(self, updates: Updates) -> None:
        self._feeds.clear()
        self._feeds.update(updates.feeds)
        for sockets, made in updates.seats:
            if self._seats.get(sockets.key) is not sockets:
                continue
            if isinstance(made, SeatUpdate):
                _send_to_seat(sockets, made)
            else:
                self._disconnect(sockets, made, *([encoded(NO_SEAT)] if made is CloseCode.FORBIDDEN else []))

    def disconnect_all(self, close_code: CloseCode, *final_messages: Framed) -> None:
        self._feeds.clear()
        for sockets in self.watching():
            self._disconnect(sockets, close_code, *final_messages)

    def _seat_update(
        self,
        log: LoadedLog,
        sockets: SeatSockets,
        watching: list[SeatSockets],
        feeds: dict[Audience, AudienceFeed],
    ) -> SeatUpdate | CloseCode:
        if (seat := seat_of(log.table, sockets.seat.id)) is None:
            return CloseCode.FORBIDDEN
        audience = sockets.audience
        reseated = seat is not sockets.seat and seat_view(seat) != seat_view(sockets.seat)
        if reseated or seat.combatants:  # Nothing else moves a seat to another side.
            audience = audience_of(log.table, seat)
            reseated = reseated or audience != sockets.audience
        if (feed := feeds.get(audience)) is None:
            feed = self._feed_to_advance(log, audience, watching)
            feed.advance(log)
            feeds[audience] = feed
        offer, seen = self._offer(log, seat, lean=sockets.lean), (feed.seen(log.table),) if sockets.lean else ()
        update = None if reseated else feed.update(lean=sockets.lean)
        if update and hash(offer) != sockets.offer_hash:
            update = joined(update, framed(offer))
        if update and hash(seen) != sockets.seen_hash:
            update = joined(update, *seen)
        fresh_start = (
            () if update and not sockets.lagging else (feed.snapshot_for(log, seat, False), framed(offer), *seen)
        )
        return SeatUpdate(seat, audience, hash(offer), hash(seen), update, fresh_start)

    def _feed_to_advance(self, log: LoadedLog, audience: Audience, watching: list[SeatSockets]) -> AudienceFeed:
        """The feed as it was an entry ago, if anybody was shown that. Otherwise a new one, which has no update."""
        if log.head.n > log.header.first:
            if feed := self._feeds.pop(audience, None):
                return feed
            if any(sockets.audience == audience for sockets in watching):
                return AudienceFeed(log.system, log.latest.before, audience)
        return AudienceFeed(log.system, log.table, audience)

    def _offer(self, log: LoadedLog, seat: Seat, *, lean: bool) -> bytes:
        """Not yet framed, since one that has not changed is not sent."""
        if seat.role == "spectator":
            return _NO_OFFER
        kept = self._cache.to(MenuCache)
        menus = kept[()] = kept.get(()) or MenuCache()
        return as_json(offered(log, seat, cast("MenuCache", menus), lean=lean))

    def _disconnect(self, sockets: SeatSockets, close_code: CloseCode, *final_messages: Framed) -> None:
        for outbox in self._seats.pop(sockets.key).outboxes:
            outbox.close(close_code, *final_messages)


def _send_to_seat(sockets: SeatSockets, made: SeatUpdate) -> None:
    sockets.seat, sockets.audience, sockets.offer_hash, sockets.seen_hash, update, fresh_start = made
    sockets.lagging = False
    for outbox in sockets.outboxes:
        if update is None:
            outbox.start_over(*fresh_start)
        elif outbox.post(update):
            continue
        elif fresh_start:
            metrics.resynced.inc()
            outbox.start_over(*fresh_start)
        else:  # A snapshot is too much work for the event loop, so it is made with the next entry's messages.
            outbox.post_anyway(update)
            sockets.lagging = True
