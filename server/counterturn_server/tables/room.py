"""What is never logged: who is online, the time left, outages, and pointing. Other nodes hear of it by whispers."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import msgspec
from msgspec import Struct

from counterturn_domain.engine.table import GM_SEAT, Table
from counterturn_projections.audience import audience_of
from counterturn_projections.views import may_know_of_prompt
from counterturn_projections.wire.messages import Aside, Countdown, Outage, Pointed, Presence
from counterturn_server import limits
from counterturn_server.decisions import new_id
from counterturn_server.stores.contract import StoreAway
from counterturn_server.tables.clock import Clock, Run
from counterturn_server.tables.outbox import Outbox, encoded

ROLL_CALL_SECONDS = 10
"""A node that misses three is taken to be gone, with its sockets."""


class Murmur(Struct, frozen=True, omit_defaults=True):
    node: str
    seats: frozenset[str] | None = None
    asking: bool = False
    """The others are to answer with their own seats."""
    pointed: Pointed | None = None


@dataclass
class Guest:
    """One socket."""

    seat: str
    asides: bool = False
    viewing: bool = False
    """It is the GM, looking through this seat."""
    shown: Run | None = None


class Room:
    def __init__(self, whisper: Callable[[bytes], Awaitable[None]]) -> None:
        self._node = new_id()
        self._whisper = whisper
        self._guests: dict[Outbox, Guest] = {}
        self._elsewhere: dict[str, tuple[frozenset[str], float]] = {}
        self._online: frozenset[str] = frozenset()
        self._roll_call = asyncio.Event()
        self._asking = False
        self.outage = False

    @property
    def watched(self) -> bool:
        return bool(self._guests)

    def require_space(self, guest: Guest) -> None:
        if len(self._guests) >= limits.SOCKETS_A_TABLE:
            raise limits.Busy(f"A table may be open on {limits.SOCKETS_A_TABLE:,} screens at once.")
        if sum(other.seat == guest.seat for other in self._guests.values()) >= limits.SOCKETS_A_SEAT:
            raise limits.Busy(f"A seat may be open on {limits.SOCKETS_A_SEAT:,} screens at once. Close one.")

    def enter(self, outbox: Outbox, guest: Guest) -> None:
        self._guests[outbox] = guest
        if not self._count() and guest.seat == GM_SEAT.id:
            self._post(outbox, encoded(Presence(tuple(sorted(self._online)))))
        if self.outage:
            self._post(outbox, encoded(Outage(away=True)))
        self._asking |= guest.seat == GM_SEAT.id
        self._roll_call.set()

    def leave(self, outbox: Outbox) -> None:
        """A seat is online while any socket of its is, so an old one that closes late changes nothing."""
        self._guests.pop(outbox, None)
        self._count()
        self._roll_call.set()

    def show_clock(self, table: Table, clock: Clock) -> None:
        for outbox, guest in self._guests.items():
            if guest.asides and (clock.run or guest.shown) and (seat := table.seats.get(guest.seat)):
                run = clock.run if may_know_of_prompt(table.encounter, audience_of(table, seat)) else None
                if run is not guest.shown:
                    guest.shown = run
                    self._post(outbox, encoded(Countdown(clock.left if run else None)))

    def show_outage(self, away: bool) -> None:
        if away != self.outage:
            self.outage = away
            self._tell(Outage(away))

    async def point(self, pointed: Pointed) -> None:
        self._tell(pointed)
        await self._murmur(Murmur(self._node, pointed=pointed))

    def overhear(self, words: bytes) -> None:
        murmur = msgspec.json.decode(words, type=Murmur)
        if murmur.node == self._node:
            return
        if murmur.pointed:
            self._tell(murmur.pointed)
        if murmur.seats is not None:
            self._elsewhere[murmur.node] = murmur.seats, asyncio.get_running_loop().time() + 3 * ROLL_CALL_SECONDS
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
            await self._murmur(Murmur(self._node, self._here(), asking))

    def _here(self) -> frozenset[str]:
        return frozenset(guest.seat for guest in self._guests.values() if not guest.viewing)

    def _count(self) -> bool:
        """Tells the GM if anybody has come or gone."""
        now = asyncio.get_running_loop().time()
        self._elsewhere = {node: heard for node, heard in self._elsewhere.items() if heard[1] > now}
        was, self._online = self._online, self._here().union(*(seats for seats, _ in self._elsewhere.values()))
        if was != self._online:
            self._tell(Presence(tuple(sorted(self._online))), only=GM_SEAT.id)
        return was != self._online

    def _tell(self, aside: Aside, only: str | None = None) -> None:
        text = encoded(aside)
        for outbox, guest in self._guests.items():
            if only in (None, guest.seat):
                self._post(outbox, text)

    def _post(self, outbox: Outbox, text: str) -> None:
        if self._guests[outbox].asides and not outbox.full:
            outbox.post(text)

    async def _murmur(self, murmur: Murmur) -> None:
        with suppress(StoreAway):
            await self._whisper(msgspec.json.encode(murmur))
