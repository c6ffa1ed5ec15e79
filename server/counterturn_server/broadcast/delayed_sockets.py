"""The sockets of one delayed seat, and the moment of the log that they have been shown."""

import asyncio
from typing import NamedTuple

from counterturn_projections.wire.messages import Head, Held, Recapped
from counterturn_projections.wire.recap import Recap
from counterturn_server.broadcast.broadcaster import Broadcaster, Updates, Welcome
from counterturn_server.broadcast.framing import Framed, encoded
from counterturn_server.broadcast.outbox import CloseCode, Outbox
from counterturn_server.log.loaded import LoadedLog


class Step(NamedTuple):
    """A step is all that a delayed seat is sent for one entry."""

    log: LoadedLog
    updates: Updates


class DelayedSockets:
    """This sends a delayed seat's sockets what it is given, which is always a log that ends in the past.

    As with a `Broadcaster`, `welcome` and `step` touch no socket, so a worker may run them.
    """

    def __init__(self, seat: str) -> None:
        self.seat = seat
        self.shown: LoadedLog | None = None
        self.newcomers: dict[Outbox, Head | None] = {}
        """Those who wait for a snapshot, each with the last entry that it saw before."""
        self.changed = asyncio.Event()
        self.feeding: asyncio.Task[None] | None = None
        """The task that feeds it, for as long as it has a socket."""
        self.outboxes: dict[Outbox, bool] = {}
        """Every socket, and whether it wants asides."""
        self._broadcaster = Broadcaster()
        self._recap: Recap | None = None
        self.recap_stands_for: object = None
        """What the last recap was worked out from. A new one is due once that has changed."""

    def add(self, outbox: Outbox, resuming: Head | None, delay: float, *, asides: bool) -> None:
        self.outboxes[outbox], self.newcomers[outbox] = asides, resuming
        self.changed.set()
        if asides:
            outbox.post(encoded(Held(delay)))

    def leave(self, outbox: Outbox) -> None:
        self._broadcaster.leave(self.seat, outbox)
        self.outboxes.pop(outbox, None)
        self.newcomers.pop(outbox, None)
        if self.feeding and not self.outboxes:
            self.feeding.cancel()
            self.feeding = None

    def disconnect_all(self, close_code: CloseCode, *final_messages: Framed) -> None:
        for outbox in list(self.outboxes):
            self.leave(outbox)
            outbox.close(close_code, *final_messages)

    def welcome(self, log: LoadedLog, diverged: bool, asides: bool) -> Welcome:
        """A delayed seat cannot ask what the party sees, so with `asides` it is told, as a lean socket is."""
        return self._broadcaster.welcome(log, log.table.seats[self.seat], diverged, lean=asides)

    def admit(self, outbox: Outbox, welcome: Welcome) -> None:
        if outbox in self.newcomers:
            del self.newcomers[outbox]
            self._broadcaster.admit(welcome, outbox)
            if self._recap and self.outboxes[outbox]:
                outbox.post(encoded(Recapped(self._recap)))

    def step(self, log: LoadedLog) -> Step:
        return Step(log, self._broadcaster.updates(log, self._broadcaster.watching()))

    def send(self, step: Step) -> None:
        self.shown = step.log
        self._broadcaster.send(step.updates)

    def send_recap(self, recap: Recap | None) -> None:
        """Keeps it for those who join later. With None, there is no longer one to give them."""
        if recap != self._recap:
            self._recap, message = recap, encoded(Recapped(recap))
            for outbox, asides in self.outboxes.items():
                if asides and outbox not in self.newcomers:
                    outbox.post(message)
