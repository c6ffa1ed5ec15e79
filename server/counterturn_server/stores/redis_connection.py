"""Held connections to a Redis.

These are redis-py's connections, used without its client and pool. `WAIT` counts only on the connection that wrote,
and the pool may give each call another. The client also sets a timer for each reply and a task for each write, which
together cost several times what a batched append does.
"""

import asyncio
import hashlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import hiredis
from redis.asyncio import ConnectionPool
from redis.asyncio.connection import AbstractConnection
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import AuthenticationError, NoPermissionError, RedisError, ResponseError

from counterturn_server.stores.contract import StoreMisconfigured, StoreUnavailable
from counterturn_server.stores.redis_rights import how_to_grant

Argument = str | bytes | int

QUIET_SECONDS = 1.5


class Script:
    """This is a Lua script, with the digest by which Redis runs it."""

    def __init__(self, text: str) -> None:
        self.load_command = packed("SCRIPT", "LOAD", text)
        self.digest = hashlib.sha1(text.encode(), usedforsecurity=False).hexdigest().encode()


class Endpoint:
    """An endpoint is where one Redis is, and how to sign in to it."""

    def __init__(self, options: dict[str, Any], timeout: float) -> None:
        """`options` are those of a parsed URL."""
        self._options = options
        self.timeout: float = options.get("socket_timeout", timeout)
        self.host: str = options.get("host", "localhost")
        self.address: str = options.get("path") or f"{self.host}:{options.get('port', 6379)}"
        self.user: str = options.get("username", "default")

    def make_connection(self) -> AbstractConnection:
        """One that is not yet connected. Raises `TypeError` if the URL has an option that redis-py does not know."""
        overrides: dict[str, Any] = {
            "socket_timeout": None,  # A `RedisConnection` times each exchange as a whole.
            "socket_connect_timeout": None,
            "retry": Retry(NoBackoff(), 0),  # Only the sender of a command may try it again.
        }
        pool: Any = ConnectionPool(**self._options | overrides)
        connection: AbstractConnection = pool.make_connection()
        return connection

    def at(self, host: str, port: int) -> "Endpoint":
        """Another Redis, with the same user and options."""
        return Endpoint(self._options | {"host": host, "port": port}, self.timeout)

    def unavailable(self, error: Exception) -> StoreUnavailable:
        text = f"Cannot use Redis at {self.address}: {str(error) or 'it does not answer'}"
        if isinstance(error, NoPermissionError):
            return StoreMisconfigured(f"{text}. {how_to_grant(self.user)}")
        return StoreMisconfigured(text) if isinstance(error, AuthenticationError) else StoreUnavailable(text)


class RedisConnection:
    """This connection serves one caller at a time, and connects again when it is next used after a failure."""

    def __init__(self, endpoint: Endpoint, timeout: float | None = None) -> None:
        self.endpoint = endpoint
        self.timeout = timeout or endpoint.timeout
        self.stale = False
        """Whether to connect again before the next exchange, since the name may lead to another Redis by now."""
        self._connection = endpoint.make_connection()
        self._quiet = False
        self._deadline: asyncio.Timeout | None = None

    async def __aenter__(self) -> "RedisConnection":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.disconnect()

    async def exchange(self, commands: Sequence[bytes]) -> list[Any]:
        """The reply to each `packed` command, which may be a `ResponseError`. Nothing is sent twice."""
        connection = self._connection
        try:
            async with asyncio.timeout(self.timeout) as self._deadline:
                if self.stale or not await self._is_open():
                    self.stale = False
                    await self.disconnect()
                    await connection.connect_check_health(check_health=False)
                await connection.send_packed_command(b"".join(commands), check_health=False)
                replies = []
                for _ in commands:
                    try:
                        replies.append(await connection.read_response())
                    except ResponseError as refusal:
                        replies.append(refusal)
                return replies
        except BaseException as error:
            self._deadline = None
            await self.disconnect()  # Or the replies that are still to come would answer the next commands.
            if isinstance(error, RedisError | OSError):
                raise self.endpoint.unavailable(error) from None
            raise
        finally:
            self._deadline = None

    async def ask(self, *commands: Sequence[Argument]) -> list[Any]:
        """The reply to each command. Raises `StoreUnavailable` if any is refused."""
        return self.accepted(await self.exchange([packed(*command) for command in commands]))

    def accepted(self, replies: list[Any]) -> list[Any]:
        """The same replies, unless one is a refusal."""
        if refusal := next((reply for reply in replies if isinstance(reply, ResponseError)), None):
            raise self.endpoint.unavailable(refusal)
        return replies

    async def subscribe(self, channels: Sequence[bytes], on_message: Callable[[Any], None]) -> None:
        """Passes on all that Redis sends, until the connection fails."""
        keep_alive = asyncio.create_task(self._keep_alive())
        try:
            async with asyncio.timeout(None) as self._deadline:
                await self._connection.send_command("SUBSCRIBE", *channels)
                while True:
                    on_message(await self._connection.read_response(push_request=True))
                    self._quiet = False
        except (RedisError, OSError) as error:
            raise self.endpoint.unavailable(error) from None
        finally:
            self._deadline = None
            keep_alive.cancel()
            await self.disconnect()

    def interrupt(self) -> None:
        """Ends the exchange or subscription, if there is one, as a timeout would."""
        if self._deadline and not self._deadline.expired():
            self._deadline.reschedule(0)

    async def disconnect(self) -> None:
        await self._connection.disconnect(nowait=True)

    async def _is_open(self) -> bool:
        """Whether the connection is still open. Redis may have closed it since it was last used."""
        try:
            return self._connection.is_connected and not await self._connection.can_read()
        except (RedisError, OSError):
            return False

    async def _keep_alive(self) -> None:
        """Pings a quiet subscription, and ends it if no answer comes."""
        with suppress(RedisError, OSError):
            while True:
                self._quiet = True
                await asyncio.sleep(QUIET_SECONDS / 2)
                if self._quiet and self._connection.is_connected:
                    await self._connection.send_command("PING")
                    await asyncio.sleep(QUIET_SECONDS)
                if self._quiet:
                    break
        self.interrupt()


def packed(*command: Argument) -> bytes:
    encoded: bytes = hiredis.pack_command(command)  # type: ignore[arg-type]  # Its stub allows for one word only.
    return encoded


def info_fields(reply: bytes) -> dict[str, str]:
    """The fields of a reply to `INFO`, by name."""
    lines = (line.partition(":") for line in reply.decode(errors="replace").splitlines())
    return {name: value for name, colon, value in lines if colon}
