"""Everything that a live table sends to its clients: entries, presence, the countdown and outages."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import replace
from functools import partial

from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_projections.wire.messages import Head, Outage, Refusal
from counterturn_server.broadcast.broadcaster import NO_SEAT, Broadcaster, Updates, Welcome
from counterturn_server.broadcast.delayed_sockets import DelayedSockets
from counterturn_server.broadcast.framing import Framed, encoded
from counterturn_server.broadcast.outbox import CloseCode, Outbox
from counterturn_server.live.countdown import CountdownSender
from counterturn_server.live.presence import TablePresence
from counterturn_server.live.prompt_timer import PromptTimer
from counterturn_server.live.subscribers import Subscriber, Subscribers
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.repository.tables import DELETED_TEXT

DELETED = Refusal(None, "forbidden", DELETED_TEXT)


class TableClients:
    """This keeps a table's sockets up to date, and runs the prompt timer while any of them could answer."""

    def __init__(self, publish: Callable[[bytes], Awaitable[None]], timer: PromptTimer) -> None:
        self.subscribers = Subscribers()
        self.presence = TablePresence(self.subscribers, publish)
        self.outage = False
        """Whether clients have been told that the store is unavailable."""
        self.wake_bot = asyncio.Event()
        """While the bot plays anybody, this is set by each entry, and whenever somebody comes or goes."""
        self._broadcaster = Broadcaster()
        self._delayed: dict[str, DelayedSockets] = {}
        self._countdown = CountdownSender(self.subscribers)
        self._timer = timer
        self._deleted = False

    @property
    def any_connected(self) -> bool:
        return bool(self.subscribers.by_outbox)

    def preparing_welcome(
        self, log: LoadedLog, subscriber: Subscriber, diverged: bool, story_to: int
    ) -> Callable[[], Welcome]:
        """The work that comes before `join`. Any thread may do it, while the log's lock is held."""
        seat = subscriber.seat_at(log.table)
        return partial(self._broadcaster.welcome, log, seat, diverged, lean=subscriber.lean, story_to=story_to)

    def preparing_entry(self, log: LoadedLog) -> Callable[[], Updates]:
        """The work that comes before `show_entry`. Any thread may do it, while the log's lock is held."""
        return partial(self._broadcaster.updates, log, self._broadcaster.watching())

    def join(self, log: LoadedLog, subscriber: Subscriber, outbox: Outbox, welcome: Welcome) -> None:
        if self._deleted:  # It was deleted while the welcome was being made.
            raise Rejected("forbidden", DELETED.text)
        self._broadcaster.admit(welcome, outbox)
        self.subscribers.add(outbox, subscriber)
        self._countdown.add_newcomer(outbox)
        self.presence.enter(outbox, subscriber)
        if self.outage:
            self.subscribers.send(outbox, Outage(away=True))
        self._update_timer(log.table)

    def join_delayed(
        self, table: Table, subscriber: Subscriber, outbox: Outbox, resuming: Head | None
    ) -> DelayedSockets:
        """Adds a socket of a delayed seat. The GM sees it online and can end it, but it is sent nothing from here."""
        if self._deleted:
            raise Rejected("forbidden", DELETED.text)
        seat = subscriber.seat_at(table)
        self.subscribers.require_space(subscriber, seat)
        sockets = self._delayed.setdefault(seat.id, DelayedSockets(seat.id))
        sockets.add(outbox, resuming, seat.delay, asides=subscriber.asides)
        self.subscribers.add(outbox, replace(subscriber, asides=False))
        self.presence.enter(outbox, subscriber)
        self._update_timer(table)
        return sockets

    def leave(self, table: Table, seat: str, outbox: Outbox) -> None:
        self._remove(seat, outbox)
        self._update_timer(table)

    def show_entry(self, log: LoadedLog, updates: Updates, seats_changed: bool) -> None:
        """Sends the latest entry to everybody, after closing the sockets that it signed out."""
        for outbox, subscriber in self.subscribers.signed_out(log.table) if seats_changed else ():
            self._remove(subscriber.seat, outbox)
            outbox.close(CloseCode.FORBIDDEN, encoded(NO_SEAT))
        self._broadcaster.send(updates)
        self._update_timer(log.table)

    def show_outage(self, outage: bool) -> None:
        if outage != self.outage:
            self.outage = outage
            self.subscribers.send_to_all(Outage(outage))

    def set_outage(self, table: Table, outage: bool) -> None:
        """Shows that an outage began or ended. It stops the timer, which starts again in full afterwards."""
        self.show_outage(outage)
        self._update_timer(table)

    def disconnect_all(self, close_code: CloseCode, *final_messages: Framed) -> None:
        self._broadcaster.disconnect_all(close_code, *final_messages)
        for seat in list(self._delayed):
            self._delayed.pop(seat).disconnect_all(close_code, *final_messages)

    def restart(self) -> None:
        """Makes every client connect again, because the log that it was shown is being replaced."""
        self.disconnect_all(CloseCode.RESTART)
        self._timer.stop()

    def close(self) -> None:
        """Tells every client that the table has been deleted, and disconnects it."""
        self._deleted = True
        self._timer.stop()
        self.disconnect_all(CloseCode.FORBIDDEN, encoded(DELETED))

    def _remove(self, seat: str, outbox: Outbox) -> None:
        self._broadcaster.leave(seat, outbox)
        if delayed := self._delayed.get(seat):
            delayed.leave(outbox)
            if not delayed.outboxes:
                del self._delayed[seat]
        if subscriber := self.subscribers.remove(outbox):
            self.presence.leave(outbox, subscriber)

    def _update_timer(self, table: Table) -> None:
        if table.bots:
            self.wake_bot.set()
        self._timer.update(table, answerable=self.any_connected and not self.outage)
        self._countdown.show(table, self._timer)
