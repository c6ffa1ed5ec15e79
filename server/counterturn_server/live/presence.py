"""What is never logged: who is online, the time left, outages, and pointing. Other nodes hear of it by whispers."""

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
from counterturn_server.live.prompt_timer import Clock, Run
from counterturn_server.log.decisions import new_id
from counterturn_server.ops import limits
from counterturn_server.repository.links import SIGNED_OUT, Credential
from counterturn_server.stores.contract import StoreAway

Key = TypeVar("Key")

ROLL_CALL_SECONDS = 10
"""A node that misses three is taken to be gone, with its sockets."""


class Murmur(Struct, frozen=True, omit_defaults=True):
    node: str
    devices: frozenset[Online] | None = None
    asking: bool = False
    """The others are to answer with their own devices."""
    pointed: Pointed | None = None


@dataclass(slots=True)
class Guest:
    """One socket."""

    credential: Credential
    asides: bool = False
    viewing: str | None = None
    """The seat that the GM is looking through."""
    browser: str = ""
    shown: Run | None = None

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


class Room:
    def __init__(self, whisper: Callable[[bytes], Awaitable[None]]) -> None:
        self._node = new_id()
        self._whisper = whisper
        self._guests: dict[Outbox, Guest] = {}
        self._sockets = Counter[str]()
        self._present = Counter[Online]()
        self._gms: set[Outbox] = set()
        self._newcomers: list[Outbox] = []
        self._timed: tuple[Table, Run] | None = None
        """The running clock as it was last shown, to all but the newcomers."""
        self._elsewhere: dict[str, tuple[frozenset[Online], float]] = {}
        self._online: frozenset[Online] = frozenset()
        self._roll_call = asyncio.Event()
        self._asking = False
        self.outage = False

    @property
    def watched(self) -> bool:
        return bool(self._guests)

    def signed_out(self, table: Table) -> list[tuple[Outbox, Guest]]:
        """The sockets whose secret no longer opens a seat."""
        return [(outbox, guest) for outbox, guest in self._guests.items() if not guest.credential.opens(table)]

    def require_space(self, guest: Guest, seat: Seat) -> None:
        """However many watch, there is room for those who play."""
        if seat.role == "spectator" and len(self._guests) >= limits.SOCKETS_A_TABLE:
            raise limits.Busy(f"A table may be open on {limits.SOCKETS_A_TABLE:,} screens at once.")
        if self._sockets[guest.seat] >= limits.SOCKETS_A_SEAT:
            raise limits.Busy(f"A seat may be open on {limits.SOCKETS_A_SEAT:,} screens at once. Close one.")

    def enter(self, outbox: Outbox, guest: Guest) -> None:
        self._guests[outbox] = guest
        self._newcomers.append(outbox)
        self._tally(guest, 1)
        if guest.seat == GM_SEAT.id:
            self._count()
            self._gms.add(outbox)
            self._show_presence([outbox])
            self._asking = True
            self._roll_call.set()
        if self.outage:
            self._post(outbox, encoded(Outage(away=True)))

    def leave(self, outbox: Outbox) -> None:
        """A seat is online while any socket of its is, so an old one that closes late changes nothing."""
        self._gms.discard(outbox)
        if guest := self._guests.pop(outbox, None):
            self._tally(guest, -1)

    def show_clock(self, table: Table, clock: Clock) -> None:
        was, self._timed = self._timed, (table, clock.run) if clock.run else None
        if was or clock.run:
            same = was and was[0] is table and was[1] is clock.run
            self._count_down(self._newcomers if same else self._guests, table, clock)
        self._newcomers.clear()

    def show_outage(self, away: bool) -> None:
        if away != self.outage:
            self.outage = away
            self._tell(self._guests, Outage(away))

    async def point(self, pointed: Pointed) -> None:
        self._tell(self._guests, pointed)
        await self._murmur(Murmur(self._node, pointed=pointed))

    def overhear(self, words: bytes) -> None:
        murmur = msgspec.json.decode(words, type=Murmur)
        if murmur.node == self._node:
            return
        if murmur.pointed:
            self._tell(self._guests, murmur.pointed)
        if murmur.devices is not None:
            self._elsewhere[murmur.node] = murmur.devices, asyncio.get_running_loop().time() + 3 * ROLL_CALL_SECONDS
            self._count()
        if murmur.asking and self.watched:
            self._roll_call.set()

    async def keep_roll(self) -> None:
        """Tells other nodes who is here, until cancelled."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(ROLL_CALL_SECONDS if self.watched else None):
                    await self._roll_call.wait()
            self._roll_call.clear()
            asking, self._asking = self._asking, False
            self._count()
            await self._murmur(Murmur(self._node, frozenset(self._present), asking))

    def _tally(self, guest: Guest, change: int) -> None:
        before = len(self._present)
        _add(self._sockets, guest.seat, change)
        _add(self._present, guest.online, change)
        if len(self._present) != before:
            self._count()
            self._roll_call.set()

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
            self._post(outbox, encoded(Presence(seats, devices, self._guests[outbox].credential.device)))

    def _count_down(self, outboxes: Iterable[Outbox], table: Table, clock: Clock) -> None:
        runs: dict[str, Run | None] = {}
        running, stopped = encoded(Countdown(clock.left)), encoded(Countdown(None))
        for outbox in outboxes:
            guest = self._guests[outbox]
            if guest.asides and (seat := seat_of(table, guest.seat)):
                if seat.id not in runs:
                    knows = clock.run and may_know_of_prompt(table.encounter, audience_of(table, seat))
                    runs[seat.id] = clock.run if knows else None
                if runs[seat.id] is not guest.shown:
                    guest.shown = runs[seat.id]
                    outbox.post(running if guest.shown else stopped)

    def _tell(self, outboxes: Iterable[Outbox], aside: Aside) -> None:
        message = encoded(aside)
        for outbox in outboxes:
            self._post(outbox, message)

    def _post(self, outbox: Outbox, message: Framed) -> None:
        if self._guests[outbox].asides:
            outbox.post(message)

    async def _murmur(self, murmur: Murmur) -> None:
        with suppress(StoreAway):
            await self._whisper(msgspec.json.encode(murmur))


def _add(counts: Counter[Key], key: Key, change: int) -> None:
    counts[key] += change
    if not counts[key]:
        del counts[key]
