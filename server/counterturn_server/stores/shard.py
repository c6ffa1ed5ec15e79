"""One Redis process: the only one, or one primary of a cluster."""

import asyncio
from collections.abc import AsyncGenerator, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import structlog
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError, ResponseError

from counterturn_server.stores.contract import StoreAway
from counterturn_server.stores.durability import SAFE, doubt

logger = structlog.get_logger()

CONNECTIONS = 32
RESUBSCRIBE_SECONDS = 0.25
QUIET_SECONDS = 1.5


class Shard:
    def __init__(self, options: dict[str, Any], timeout: float, *, lax: bool) -> None:
        """`options` are those of a parsed URL. A `lax` shard is used even if it could lose data."""
        ours: dict[str, Any] = {
            "max_connections": CONNECTIONS,
            "timeout": timeout,
            "socket_timeout": timeout,
            "socket_connect_timeout": timeout,
            "retry": Retry(NoBackoff(), 0),  # Only the sender of a command may try it again.
        }
        pool = BlockingConnectionPool(**ours | options)
        pool.connection_class(**pool.connection_kwargs)  # Connects to nothing, but finds a bad option now.
        self.address = options.get("path") or f"{options.get('host', 'localhost')}:{options.get('port', 6379)}"
        # Without decode_responses every reply is bytes, which redis-py's annotations cannot say.
        self._redis: Any = Redis.from_pool(pool)
        self._lax = lax
        self._outage: str | None = None

    @contextmanager
    def reached(self) -> Iterator[Any]:
        """During an outage that `listen` has found, it fails at once."""
        if self._outage:
            raise StoreAway(self._outage)
        with self._failing():
            yield self._redis

    def away(self, error: Exception) -> StoreAway:
        return StoreAway(f"Cannot use Redis at {self.address}: {error}")

    async def vet(self) -> None:
        """Raises `StoreAway` unless it answers, and keeps what it acknowledges."""
        settings: dict[str, str] = {}
        with self._failing():
            await self._redis.ping()
            if self._lax:
                return
            for name in SAFE:
                with suppress(ResponseError):
                    settings |= await self._redis.config_get(name)
        if cause := doubt(self.address, settings):
            raise StoreAway(cause)

    async def listen(self, *channels: str) -> AsyncGenerator[tuple[str, bytes] | None, None]:
        """Each channel and message. None marks a gap: when an outage begins, and on each subscribing."""
        while True:
            subscribed = False
            try:
                await self.vet()  # It may have come back with other settings.
                with self._failing():
                    async with self._redis.pubsub() as subscription:
                        await subscription.subscribe(*channels)
                        while True:
                            _heed_cancelling()
                            message = await _next_message(subscription)
                            if message["type"] == "message":
                                yield message["channel"].decode(), message["data"]
                            elif message["type"] == "subscribe" and message["data"] == len(channels):
                                subscribed = True
                                self._recover()
                                yield None
            except StoreAway as away:
                if subscribed:
                    continue  # One lost connection is not yet an outage.
                known, self._outage = self._outage, str(away)
                if known != self._outage:
                    logger.warning("store away", cause=self._outage)
                if known is None:
                    yield None
                await asyncio.sleep(RESUBSCRIBE_SECONDS)

    async def aclose(self) -> None:
        await self._redis.aclose()

    def _recover(self) -> None:
        if self._outage:
            logger.info("store back", address=self.address)
        self._outage = None

    @contextmanager
    def _failing(self) -> Iterator[None]:
        try:
            yield
        except (RedisError, OSError) as error:
            _heed_cancelling()
            raise self.away(error) from None
        _heed_cancelling()


def _heed_cancelling() -> None:
    """redis-py sends under `asyncio.wait_for`, which in Python 3.11 swallows a cancellation that comes as it ends."""
    if (task := asyncio.current_task()) and task.cancelling():
        raise asyncio.CancelledError


async def _next_message(subscription: PubSub) -> dict[str, Any]:
    """A quiet connection is pinged, since a dead one is quiet too."""
    message: dict[str, Any] | None = await subscription.get_message(timeout=QUIET_SECONDS)
    if message is None:
        await subscription.ping()
        message = await subscription.get_message(timeout=QUIET_SECONDS)
    if message is None:
        raise TimeoutError("no answer to a ping")
    return message
