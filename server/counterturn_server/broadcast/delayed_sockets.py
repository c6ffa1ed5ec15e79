"""The sockets of one delayed seat, and the moment of the log that they have been shown."""

import asyncio
from typing import NamedTuple

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.grid.strips import strips_of
from counterturn_projections.wire.messages import Head, Held, Seen
from counterturn_server.broadcast.broadcaster import Broadcaster, Updates, Welcome
from counterturn_server.broadcast.framing import Framed, encoded
from counterturn_server.broadcast.outbox import CloseCode, Outbox
from counterturn_server.log.loaded import LoadedLog


class Step(NamedTuple):
    """A step is all that a delayed seat is sent for one entry."""

    log: LoadedLog
    updates: Updates
    sight: Framed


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
        self._sight = Framed(b"", b"")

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

    def welcome(self, log: LoadedLog, diverged: bool) -> tuple[Welcome, Framed]:
        return self._broadcaster.welcome(log, log.table.seats[self.seat], diverged), _sight(log.table.encounter)

    def admit(self, outbox: Outbox, welcome: Welcome, sight: Framed) -> None:
        if outbox in self.newcomers:
            del self.newcomers[outbox]
            self._broadcaster.admit(welcome, outbox)
            self._sight = sight
            if self.outboxes[outbox]:
                outbox.post(sight)

    def step(self, log: LoadedLog) -> Step:
        updates = self._broadcaster.updates(log, self._broadcaster.watching())
        unchanged = self.shown is not None and self.shown.table.encounter is log.table.encounter
        return Step(log, updates, self._sight if unchanged else _sight(log.table.encounter))

    def send(self, step: Step) -> None:
        self.shown = step.log
        self._broadcaster.send(step.updates)
        for outbox, asides in self.outboxes.items() if step.sight != self._sight else ():
            if asides and outbox not in self.newcomers:
                outbox.post(step.sight)
        self._sight = step.sight


def _sight(state: Encounter) -> Framed:
    """What the party sees. A delayed seat cannot ask for that, so it is told."""
    return encoded(Seen(strips_of(state.space.view_of(PARTY))))
