"""What is never logged: who is online, the time left, outages, and pointing. Nodes tell each other of it."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

import msgspec
from msgspec import Struct

from counterturn_domain.engine.model.seats import GM_SEAT, Seat
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_projections.audience import audience_of
from counterturn_projections.views.table import may_know_of_prompt
from counterturn_projections.wire.messages import Aside, Countdown, Online, Outage, Pointed, Presence
from counterturn_server.broadcast.broadcaster import seat_of
from counterturn_server.broadcast.outbox import Framed, Outbox, encoded
from counterturn_server.live.prompt_timer import PromptTimer, Timing
from counterturn_server.log.decisions import new_id
from counterturn_server.ops import limits
from counterturn_server.repository.links import SIGNED_OUT, Credential
from counterturn_server.stores.contract import StoreUnavailable

Key = TypeVar("Key")

HEARTBEAT_SECONDS = 10
"""A node that misses three is taken to be gone, with its sockets."""


class PresenceMessage(Struct, frozen=True, omit_defaults=True):
    node: str
    devices: frozenset[Online] | None = None
    asking: bool = False
    """The others are to answer with their own devices."""
    pointed: Pointed | None = None


@dataclass(slots=True)
class Subscriber:
    """One socket."""

    credential: Credential
    asides: bool = False
    viewing: str | None = None
    """The seat that the GM is looking through."""
    browser: str = ""
    shown: Timing | None = None

    @property
    def seat(self) -> str:
        """The seat whose view it is sent."""
        return self.viewing or self.credential.seat

    @property
    def online(self) -> Online:
        return Online(self.credential.seat, self.credential.device, self.browser)

    def seat_at(self, table: Table) -> Seat:
        """The seat whose view it is sent. Raises once it has none."""
        seat = seat_of(table, self.seat)
        if seat is None or not self.credential.opens(table):
            raise Rejected("forbidden", SIGNED_OUT)
        return seat


class TablePresence:
    def __init__(self, publish: Callable[[bytes], Awaitable[None]]) -> None:
        self._node = new_id()
        self._publish = publish
        self._subscribers: dict[Outbox, Subscriber] = {}
        self._sockets = Counter[str]()
        self._present = Counter[Online]()
        self._gms: set[Outbox] = set()
        self._newcomers: list[Outbox] = []
        self._timed: tuple[Table, Timing] | None = None
        """The running clock as it was last shown, to all but the newcomers."""
        self._elsewhere: dict[str, tuple[frozenset[Online], float]] = {}
        self._online: frozenset[Online] = frozenset()
        self._heartbeat_due = asyncio.Event()
        self._asking = False
        self.outage = False

    @property
    def watched(self) -> bool:
        return bool(self._subscribers)

    def signed_out(self, table: Table) -> list[tuple[Outbox, Subscriber]]:
        """The sockets whose secret no longer opens a seat."""
        return [
            (outbox, subscriber)
            for outbox, subscriber in self._subscribers.items()
            if not subscriber.credential.opens(table)
        ]

    def require_space(self, subscriber: Subscriber, seat: Seat) -> None:
        """However many watch, there is room for those who play."""
        if seat.role == "spectator" and len(self._subscribers) >= limits.SOCKETS_A_TABLE:
            raise limits.Busy(f"A table may be open on {limits.SOCKETS_A_TABLE:,} screens at once.")
        if self._sockets[subscriber.seat] >= limits.SOCKETS_A_SEAT:
            raise limits.Busy(f"A seat may be open on {limits.SOCKETS_A_SEAT:,} screens at once. Close one.")

    def enter(self, outbox: Outbox, subscriber: Subscriber) -> None:
        self._subscribers[outbox] = subscriber
        self._newcomers.append(outbox)
        self._tally(subscriber, 1)
        if subscriber.seat == GM_SEAT.id:
            self._count()
            self._gms.add(outbox)
            self._show_presence([outbox])
            self._asking = True
            self._heartbeat_due.set()
        if self.outage:
            self._post(outbox, encoded(Outage(away=True)))

    def leave(self, outbox: Outbox) -> None:
        """A seat is online while any socket of its is, so an old one that closes late changes nothing."""
        self._gms.discard(outbox)
        if subscriber := self._subscribers.pop(outbox, None):
            self._tally(subscriber, -1)

    def show_clock(self, table: Table, timer: PromptTimer) -> None:
        was, self._timed = self._timed, (table, timer.timing) if timer.timing else None
        if was or timer.timing:
            same = was and was[0] is table and was[1] is timer.timing
            self._count_down(self._newcomers if same else self._subscribers, table, timer)
        self._newcomers.clear()

    def show_outage(self, away: bool) -> None:
        if away != self.outage:
            self.outage = away
            self._tell(self._subscribers, Outage(away))

    async def point(self, pointed: Pointed) -> None:
        self._tell(self._subscribers, pointed)
        await self._publish_presence(PresenceMessage(self._node, pointed=pointed))

    def receive(self, payload: bytes) -> None:
        message = msgspec.json.decode(payload, type=PresenceMessage)
        if message.node == self._node:
            return
        if message.pointed:
            self._tell(self._subscribers, message.pointed)
        if message.devices is not None:
            self._elsewhere[message.node] = message.devices, asyncio.get_running_loop().time() + 3 * HEARTBEAT_SECONDS
            self._count()
        if message.asking and self.watched:
            self._heartbeat_due.set()

    async def send_heartbeats(self) -> None:
        """Tells other nodes who is here, until cancelled."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS if self.watched else None):
                    await self._heartbeat_due.wait()
            self._heartbeat_due.clear()
            asking, self._asking = self._asking, False
            self._count()
            await self._publish_presence(PresenceMessage(self._node, frozenset(self._present), asking))

    def _tally(self, subscriber: Subscriber, change: int) -> None:
        before = len(self._present)
        _add(self._sockets, subscriber.seat, change)
        _add(self._present, subscriber.online, change)
        if len(self._present) != before:
            self._count()
            self._heartbeat_due.set()

    def _count(self) -> None:
        """Tells the GM if anybody has come or gone."""
        now = asyncio.get_running_loop().time()
        self._elsewhere = {node: heard for node, heard in self._elsewhere.items() if heard[1] > now}
        online = frozenset(self._present).union(*(devices for devices, _ in self._elsewhere.values()))
        if online != self._online:
            self._online = online
            self._show_presence(self._gms)

    def _show_presence(self, outboxes: Iterable[Outbox]) -> None:
        seats, devices = tuple(sorted({one.seat for one in self._online})), tuple(sorted(self._online))
        for outbox in outboxes:
            self._post(outbox, encoded(Presence(seats, devices, self._subscribers[outbox].credential.device)))

    def _count_down(self, outboxes: Iterable[Outbox], table: Table, timer: PromptTimer) -> None:
        timings: dict[str, Timing | None] = {}
        running, stopped = encoded(Countdown(timer.left)), encoded(Countdown(None))
        for outbox in outboxes:
            subscriber = self._subscribers[outbox]
            if subscriber.asides and (seat := seat_of(table, subscriber.seat)):
                if seat.id not in timings:
                    knows = timer.timing and may_know_of_prompt(table.encounter, audience_of(table, seat))
                    timings[seat.id] = timer.timing if knows else None
                if timings[seat.id] is not subscriber.shown:
                    subscriber.shown = timings[seat.id]
                    outbox.post(running if subscriber.shown else stopped)

    def _tell(self, outboxes: Iterable[Outbox], aside: Aside) -> None:
        message = encoded(aside)
        for outbox in outboxes:
            self._post(outbox, message)

    def _post(self, outbox: Outbox, message: Framed) -> None:
        if self._subscribers[outbox].asides:
            outbox.post(message)

    async def _publish_presence(self, message: PresenceMessage) -> None:
        with suppress(StoreUnavailable):
            await self._publish(msgspec.json.encode(message))


def _add(counts: Counter[Key], key: Key, change: int) -> None:
    counts[key] += change
    if not counts[key]:
        del counts[key]
