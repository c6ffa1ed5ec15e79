"""Who is online at a table, and where they point on the map. Nodes tell each other, and none of it is logged."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

import msgspec
from msgspec import Struct

from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_projections.wire.messages import Online, Pointed, Presence
from counterturn_server.broadcast.outbox import Outbox
from counterturn_server.live.subscribers import Subscriber, Subscribers
from counterturn_server.log.decisions import new_id
from counterturn_server.stores.contract import StoreUnavailable

HEARTBEAT_SECONDS = 10
"""A node that misses three is taken to be gone, with its sockets."""


class PresenceMessage(Struct, frozen=True, omit_defaults=True):
    """A presence message is what one node tells the others about its sockets at a table."""

    node: str
    devices: frozenset[Online] | None = None
    asking: bool = False
    """The others are to answer with their own devices."""
    pointed: Pointed | None = None


class TablePresence:
    """This tracks the devices that are online at one table, on any node, and shows them to the GM."""

    def __init__(self, subscribers: Subscribers, publish: Callable[[bytes], Awaitable[None]]) -> None:
        self._node = new_id()
        self._subscribers = subscribers
        self._publish = publish
        self._gms: set[Outbox] = set()
        self._local = Counter[Online]()
        """How many sockets each device has on this node."""
        self._remote: dict[str, tuple[frozenset[Online], float]] = {}
        """Each other node's devices, and when its report expires."""
        self._online: frozenset[Online] = frozenset()
        self._heartbeat_due = asyncio.Event()
        self._asking = False

    def enter(self, outbox: Outbox, subscriber: Subscriber) -> None:
        self._count_socket(subscriber.online, 1)
        if subscriber.seat == GM_SEAT.id:
            self._refresh_online()
            self._gms.add(outbox)
            self._show_presence([outbox])
            self._asking = True
            self._heartbeat_due.set()

    def leave(self, outbox: Outbox, subscriber: Subscriber) -> None:
        """A device is online while any socket of its is, so an old one that closes late changes nothing."""
        self._gms.discard(outbox)
        self._count_socket(subscriber.online, -1)

    async def point(self, pointed: Pointed) -> None:
        self._subscribers.send_to_all(pointed)
        await self._publish_presence(PresenceMessage(self._node, pointed=pointed))

    def receive(self, payload: bytes) -> None:
        message = msgspec.json.decode(payload, type=PresenceMessage)
        if message.node == self._node:
            return
        if message.pointed:
            self._subscribers.send_to_all(message.pointed)
        if message.devices is not None:
            self._remote[message.node] = message.devices, asyncio.get_running_loop().time() + 3 * HEARTBEAT_SECONDS
            self._refresh_online()
        if message.asking and self._subscribers.by_outbox:
            self._heartbeat_due.set()

    async def send_heartbeats(self) -> None:
        """Tells other nodes who is here, until cancelled."""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(HEARTBEAT_SECONDS if self._subscribers.by_outbox else None):
                    await self._heartbeat_due.wait()
            self._heartbeat_due.clear()
            asking, self._asking = self._asking, False
            self._refresh_online()
            await self._publish_presence(PresenceMessage(self._node, frozenset(self._local), asking))

    def _count_socket(self, device: Online, change: int) -> None:
        before = len(self._local)
        self._local[device] += change
        if not self._local[device]:
            del self._local[device]
        if len(self._local) != before:
            self._refresh_online()
            self._heartbeat_due.set()

    def _refresh_online(self) -> None:
        """Tells the GM if anybody has come or gone."""
        now = asyncio.get_running_loop().time()
        self._remote = {node: report for node, report in self._remote.items() if report[1] > now}
        online = frozenset(self._local).union(*(devices for devices, _ in self._remote.values()))
        if online != self._online:
            self._online = online
            self._show_presence(self._gms)

    def _show_presence(self, outboxes: Iterable[Outbox]) -> None:
        seats, devices = tuple(sorted({one.seat for one in self._online})), tuple(sorted(self._online))
        for outbox in outboxes:
            own_device = self._subscribers.by_outbox[outbox].credential.device
            self._subscribers.send(outbox, Presence(seats, devices, own_device))

    async def _publish_presence(self, message: PresenceMessage) -> None:
        with suppress(StoreUnavailable):
            await self._publish(msgspec.json.encode(message))
