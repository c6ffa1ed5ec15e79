"""One held connection to a Redis.

redis-py's client takes a connection from its pool for each call, and sets a timer for each reply and a task for each
write. Together those cost several times what an append does, so its connections are used directly.
"""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import hiredis
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import RedisError, ResponseError

Argument = str | bytes | int

QUIET_SECONDS = 1.5


class RedisConnection:
    """This connection serves one caller at a time, and connects again when it is next used after a failure."""

    def __init__(self, connection: AbstractConnection, timeout: float) -> None:
        self._connection = connection
        self._timeout = timeout
        self._quiet = False
        self._subscription: asyncio.Timeout | None = None

    async def exchange(self, commands: Sequence[bytes]) -> list[Any]:
        """The reply to each `packed` command, which may be a `ResponseError`. Nothing is sent twice."""
        connection = self._connection
        try:
            async with asyncio.timeout(self._timeout):
                if not await self._is_open():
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
        except BaseException:
            await self.disconnect()  # Or the replies that are still to come would answer the next commands.
            raise

    async def subscribe(self, channels: Sequence[bytes], on_message: Callable[[Any], None]) -> None:
        """Passes on all that Redis sends, until the connection fails."""
        keep_alive = asyncio.create_task(self._keep_alive())
        try:
            async with asyncio.timeout(None) as self._subscription:
                await self._connection.send_command("SUBSCRIBE", *channels)
                while True:
                    on_message(await self._connection.read_response(push_request=True))
                    self._quiet = False
        finally:
            self._subscription = None
            keep_alive.cancel()
            await self.disconnect()

    def end_subscription(self) -> None:
        """Ends the subscription, if there is one, as a failure would."""
        if self._subscription and not self._subscription.expired():
            self._subscription.reschedule(0)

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
        self.end_subscription()


def packed(*command: Argument) -> bytes:
    encoded: bytes = hiredis.pack_command(command)  # type: ignore[arg-type]  # Its stub allows for one word only.
    return encoded
