"""One Redis process: the only one, or one primary of a cluster."""

import asyncio
import hashlib
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from functools import partial
from typing import Any

import structlog
from redis.asyncio import ConnectionPool
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, NoScriptError, RedisError, ResponseError

from counterturn_server.stores.batching import Batcher
from counterturn_server.stores.contract import StoreMisconfigured, StoreUnavailable
from counterturn_server.stores.redis_connection import Argument, RedisConnection, packed
from counterturn_server.stores.redis_durability import SAFE_SETTINGS, durability_problem

logger = structlog.get_logger()

RESUBSCRIBE_SECONDS = 0.25
CALL_CONNECTIONS = 2
"""While one carries a picture or a page of a long log, the other is free. Scripts and `listen` have their own."""
TRANSACTION_SECONDS = 300

Exchange = Callable[..., Awaitable[list[Any]]]


class Script:
    """This is a Lua script, with the digest by which Redis runs it."""

    def __init__(self, text: str) -> None:
        self.load_command = packed("SCRIPT", "LOAD", text)
        self.digest = hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest().encode()


class Shard:
    """A shard holds the connections to one Redis, batches calls to it, and tracks whether it is available."""

    def __init__(self, options: dict[str, Any], timeout: float, *, lax: bool) -> None:
        """`options` are those of a parsed URL. A `lax` shard is used even if it could lose data."""
        overrides: dict[str, Any] = {
            "socket_timeout": None,  # A `RedisConnection` times each exchange as a whole.
            "socket_connect_timeout": None,
            "retry": Retry(NoBackoff(), 0),  # Only the sender of a command may try it again.
        }
        timeout = options.get("socket_timeout", timeout)
        pool: Any = ConnectionPool(**options | overrides)
        self._new_connection: Callable[..., RedisConnection] = lambda seconds=timeout: RedisConnection(
            pool.make_connection(), seconds
        )
        for_scripts, *for_calls = self._connections = [self._new_connection() for _ in range(1 + CALL_CONNECTIONS)]
        self._scripts = Batcher[tuple[Script, bytes], Any](partial(self._run_all, for_scripts))
        self._calls = Batcher[bytes, Any](*(partial(self._call_all, connection) for connection in for_calls))
        self.address = options.get("path") or f"{options.get('host', 'localhost')}:{options.get('port', 6379)}"
        self._subscribed_connections: set[RedisConnection] = set()
        self.node_channel = _new_node_channel()
        """A channel that only this node subscribes to. By it, a script can tell whether any other is listening."""
        self._lax = lax
        self._outage: str | None = None
        """While `listen` finds one, everything fails at once."""

    def call(self, *command: Argument) -> Awaitable[Any]:
        """The reply as Redis sends it, with every string as bytes."""
        self._require_available()
        return self._calls.send(packed(*command))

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
        connection = self._new_connection(TRANSACTION_SECONDS)

        async def exchange(*commands: Sequence[Argument]) -> list[Any]:
            replies = await self._exchange(connection, [packed(*command) for command in commands])
            executed = replies[-1] if isinstance(replies[-1], list) else []
            if refusal := next((one for one in (*replies, *executed) if isinstance(one, ResponseError)), None):
                raise self._unavailable(refusal)
            return replies

        try:
            yield exchange
        finally:
            await connection.disconnect()

    async def check_durability(self) -> None:
        """Raises `StoreUnavailable` unless it answers, and keeps what it acknowledges."""
        connection = self._new_connection()
        try:
            await self._check_durability(connection)
        finally:
            await connection.disconnect()

    async def listen(
        self, channels: Sequence[bytes], on_message: Callable[[bytes, bytes], None], on_gap: Callable[[], None]
    ) -> None:
        """Calls `on_message` for each message, and `on_gap` when an outage begins and on each subscribing."""
        subscribed = False

        def dispatch(message: Any) -> None:
            nonlocal subscribed
            match message:
                case [b"message", channel, notice]:
                    on_message(channel, notice)
                case [b"subscribe", _, count] if count > len(channels):
                    subscribed = True
                    self._recover()
                    on_gap()

        self._subscribed_connections.add(connection := self._new_connection())
        try:
            while True:
                subscribed = False
                try:
                    await self._check_durability(connection)  # It may have come back with other settings.
                    await connection.subscribe((*channels, self.node_channel), dispatch)
                except (StoreUnavailable, RedisError, OSError) as error:
                    if not subscribed:  # One lost connection is not yet an outage.
                        self._mark_outage(
                            error if isinstance(error, StoreUnavailable) else self._unavailable(error), on_gap
                        )
                        await asyncio.sleep(RESUBSCRIBE_SECONDS)
        finally:
            self._subscribed_connections.remove(connection)
            await connection.disconnect()

    async def aclose(self) -> None:
        await self._scripts.finish()
        await self._calls.finish()
        for connection in self._connections:
            await connection.disconnect()

    async def _call_all(self, connection: RedisConnection, commands: Sequence[bytes]) -> list[Any]:
        self._require_available()
        return self._outcomes(await self._exchange(connection, commands))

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

    def _change_node_channel(self) -> None:
        """Makes scripts take this node for another, so that one which runs after its caller gave up notifies it."""
        self.node_channel = _new_node_channel()
        for connection in self._subscribed_connections:
            connection.end_subscription()

    async def _check_durability(self, connection: RedisConnection) -> None:
        questions = [
            packed("PING"),
            packed("INFO", "keyspace"),
            *(packed("CONFIG", "GET", name) for name in SAFE_SETTINGS),
        ]
        pong, keyspace, *replies = await self._exchange(connection, questions)
        if isinstance(pong, ResponseError):
            raise self._unavailable(pong)
        settings = {
            name: value for name, reply in zip(SAFE_SETTINGS, replies, strict=True) if (value := _setting(reply))
        }
        empty = isinstance(keyspace, bytes) and b"keys=" not in keyspace
        if not self._lax and (cause := durability_problem(self.address, settings, empty=empty)):
            raise StoreMisconfigured(cause)

    async def _exchange(self, connection: RedisConnection, commands: Sequence[bytes]) -> list[Any]:
        try:
            return await connection.exchange(commands)
        except (RedisError, OSError) as error:
            raise self._unavailable(error) from None

    def _outcomes(self, replies: list[Any]) -> list[Any]:
        return [self._unavailable(reply) if isinstance(reply, ResponseError) else reply for reply in replies]

    def _unavailable(self, error: Exception) -> StoreUnavailable:
        kind = StoreMisconfigured if isinstance(error, AuthenticationError) else StoreUnavailable
        return kind(f"Cannot use Redis at {self.address}: {str(error) or 'it does not answer'}")

    def _require_available(self) -> None:
        if self._outage:
            raise StoreUnavailable(self._outage)

    def _mark_outage(self, error: StoreUnavailable, on_gap: Callable[[], None]) -> None:
        previous, self._outage = self._outage, str(error)
        if previous != self._outage:
            logger.warning("store away", cause=self._outage)
        if previous is None:
            on_gap()

    def _recover(self) -> None:
        if self._outage:
            logger.info("store back", address=self.address)
        self._outage = None


def _new_node_channel() -> bytes:
    return f"counterturn:node:{secrets.token_hex(8)}".encode()


def _setting(reply: object) -> str | None:
    """`CONFIG GET` gives a list in RESP2 and a map in RESP3."""
    match list(*reply.items()) if isinstance(reply, dict) else reply:
        case [_, bytes(value)]:
            return value.decode()
    return None
