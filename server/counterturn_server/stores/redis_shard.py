"""One primary: the only one, or one of a cluster's."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import Any

import structlog
from redis.exceptions import NoScriptError, ReadOnlyError, ResponseError

from counterturn_server.stores.batching import Batcher
from counterturn_server.stores.contract import StoreUnavailable
from counterturn_server.stores.redis_connection import Argument, RedisConnection, Script, packed
from counterturn_server.stores.redis_durability import check_settings, warn_of_replicas
from counterturn_server.stores.redis_replicas import Replicas
from counterturn_server.stores.redis_topology import Primary

logger = structlog.get_logger()

RESUBSCRIBE_SECONDS = 0.25
SURVEY_SECONDS = 0.5
CALL_CONNECTIONS = 2
"""While one carries a picture or a page of a long log, the other is free. Scripts and `listen` have their own."""
TRANSACTION_SECONDS = 300

Exchange = Callable[..., Awaitable[list[Any]]]


class Shard:
    """A shard holds the connections to one primary, batches calls to it, and tracks whether it is available."""

    def __init__(self, primary: Primary, *, lax: bool) -> None:
        """A `lax` shard is used even if it could lose data."""
        self._endpoint = endpoint = primary.endpoint
        self.replicas = Replicas(primary, lax=lax)
        for_scripts, *for_calls = self._connections = [RedisConnection(endpoint) for _ in range(1 + CALL_CONNECTIONS)]
        self._scripts = Batcher[tuple[Script, bytes], Any](partial(self._run_all, for_scripts))
        self._calls = Batcher[tuple[bytes, bool], Any](*(partial(self._call_all, one) for one in for_calls))
        self._subscriptions: set[RedisConnection] = set()
        self.node_channel = _new_node_channel()
        """A channel that only this node subscribes to. By it, a script can tell whether any other is listening."""
        self._lax = lax
        self._surveyed = lax
        """Whether the replicas are known well enough to go on. A backup, which is lax, does not look for them."""
        self._warned: str | None = None
        self.outage: str | None = None
        """While `listen` finds one, everything fails at once."""

    def call(self, *command: Argument) -> Awaitable[Any]:
        """The reply as Redis sends it, with every string as bytes."""
        self._require_available()
        return self._calls.send((packed(*command), True))

    def publish(self, channel: bytes, message: bytes) -> Awaitable[Any]:
        """Sends a message. It is not kept, so no replica is waited for."""
        self._require_available()
        return self._calls.send((packed("PUBLISH", channel, message), False))

    async def run(self, script: Script, *arguments: Argument) -> Any:
        self._require_available()
        try:
            return await self._scripts.send((script, packed(b"EVALSHA", script.digest, *arguments)))
        except asyncio.CancelledError:
            self._change_node_channel()
            raise

    @asynccontextmanager
    async def own_connection(self) -> AsyncIterator[Exchange]:
        """A connection of the caller's own, for a transaction that may be as large as a table."""

        async def exchange(*commands: Sequence[Argument]) -> list[Any]:
            replies = connection.accepted(await self._exchange(connection, [packed(*one) for one in commands]))
            connection.accepted(replies[-1] if isinstance(replies[-1], list) else [])
            return replies

        async with RedisConnection(self._endpoint, TRANSACTION_SECONDS) as connection:
            yield exchange

    async def check_durability(self) -> None:
        """Raises `StoreUnavailable` unless it answers as a primary, and keeps what it acknowledges."""
        async with RedisConnection(self._endpoint) as connection:
            await self._check(connection)
        await warn_of_replicas(self.replicas.primary)

    async def require_writable(self) -> None:
        """Redis refuses this as it would an entry, when it is full or short of replicas. It changes nothing."""
        await self.call("SET", f"{self.replicas.key}:probe", "", "XX")

    async def forget_replicas(self) -> None:
        async with RedisConnection(self._endpoint) as connection:
            await connection.ask(("UNLINK", self.replicas.key))
            await self.replicas.survey(connection)

    async def listen(
        self, channels: Sequence[bytes], on_message: Callable[[bytes, bytes], None], on_gap: Callable[[], None]
    ) -> None:
        """Calls `on_message` for each message, and `on_gap` when an outage begins and on each subscribing."""
        surveying: asyncio.Task[None] | None = None

        def dispatch(message: Any) -> None:
            nonlocal surveying
            match message:
                case [b"message", channel, notice]:
                    on_message(channel, notice)
                case [b"subscribe", _, count] if count > len(channels):
                    surveying = asyncio.create_task(self._keep_surveying())
                    self._recover()
                    on_gap()

        connection = RedisConnection(self._endpoint)
        while True:
            surveying = None
            try:
                async with connection:
                    await self._check(connection)  # It may have come back with other settings.
                    self.replicas.require_all()
                    await self.replicas.exchange(connection, [])
                    self._subscriptions.add(connection)
                    await connection.subscribe((*channels, self.node_channel), dispatch)
            except StoreUnavailable as error:
                self._start_afresh()
                if not surveying:  # One lost connection is not yet an outage.
                    self._mark_outage(error, on_gap)
                    await asyncio.sleep(RESUBSCRIBE_SECONDS)
            finally:
                self._subscriptions.discard(connection)
                if surveying:
                    surveying.cancel()
                    await asyncio.wait([surveying])

    async def retire(self) -> None:
        """Closes it without waiting for replies, once another has taken its place."""
        self.outage = f"Redis at {self._endpoint.address} is no longer the primary."
        for connection in self._connections:
            connection.interrupt()
        await self.aclose()

    async def aclose(self) -> None:
        await self._scripts.finish()
        await self._calls.finish()
        for connection in self._connections:
            await connection.disconnect()

    async def _call_all(self, connection: RedisConnection, calls: Sequence[tuple[bytes, bool]]) -> list[Any]:
        """Each call is a command, and whether its reply waits for the replicas."""
        self._require_available()
        exchange = partial(self._exchange, connection) if any(waits for _, waits in calls) else connection.exchange
        return self._outcomes(await exchange([command for command, _ in calls]))

    async def _run_all(self, connection: RedisConnection, runs: Sequence[tuple[Script, bytes]]) -> list[Any]:
        """Runs a batch of scripts. One that Redis does not know has not run, so it is loaded and sent again."""
        self._require_available()
        try:
            replies = await self._exchange(connection, [command for _, command in runs])
            if unknown := {i: runs[i] for i, reply in enumerate(replies) if isinstance(reply, NoScriptError)}:
                loads = list({script.load_command for script, _ in unknown.values()})
                retried = await self._exchange(connection, loads + [command for _, command in unknown.values()])
                for i, reply in zip(unknown, retried[len(loads) :], strict=True):
                    replies[i] = reply
        except StoreUnavailable:
            self._change_node_channel()
            raise
        return self._outcomes(replies)

    async def _exchange(self, connection: RedisConnection, commands: Sequence[bytes]) -> list[Any]:
        try:
            if not self._surveyed:
                await self.replicas.survey(connection)
                self._surveyed = True
            return await self.replicas.exchange(connection, commands)
        except StoreUnavailable:
            if self.replicas.roster:
                self._start_afresh()
            raise

    async def _check(self, connection: RedisConnection) -> None:
        settings = self.replicas.settings = await check_settings(connection, lax=self._lax)
        if (warning := settings.danger or settings.unchecked) and warning != self._warned:
            logger.warning("store may lose data", cause=warning)
        self._warned = warning
        await self.replicas.survey(connection)
        self._surveyed = True

    async def _keep_surveying(self) -> None:
        """Notices replicas that come and go, and a demotion, even while nobody plays."""
        with suppress(StoreUnavailable):
            async with RedisConnection(self._endpoint) as connection:
                while True:
                    await asyncio.sleep(SURVEY_SECONDS)
                    await self.replicas.survey(connection)
                    self.replicas.require_all()
        self._start_afresh()

    def _start_afresh(self) -> None:
        """Has every connection made again, and the Redis checked, since the name may lead to another by now."""
        self._surveyed = self._lax
        for connection in self._connections:
            connection.stale = True
        for connection in self._subscriptions:
            connection.interrupt()

    def _change_node_channel(self) -> None:
        """Makes scripts take this node for another, so that one which runs after its caller gave up notifies it."""
        self.node_channel = _new_node_channel()
        for connection in self._subscriptions:
            connection.interrupt()

    def _outcomes(self, replies: list[Any]) -> list[Any]:
        for i, reply in enumerate(replies):
            if isinstance(reply, ResponseError):
                replies[i] = self._endpoint.unavailable(reply)
                if isinstance(reply, ReadOnlyError):
                    self._start_afresh()
        return replies

    def _require_available(self) -> None:
        if self.outage:
            raise StoreUnavailable(self.outage)

    def _mark_outage(self, error: StoreUnavailable, on_gap: Callable[[], None]) -> None:
        previous, self.outage = self.outage, str(error)
        if previous != self.outage:
            logger.warning("store away", cause=self.outage)
        if previous is None:
            on_gap()

    def _recover(self) -> None:
        if self.outage:
            logger.info("store back", address=self._endpoint.address)
        self.outage = None


def _new_node_channel() -> bytes:
    return f"counterturn:node:{secrets.token_hex(8)}".encode()
