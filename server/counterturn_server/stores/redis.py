"""The store to host on: a stream for each table, which any number of nodes share."""

import asyncio
from collections.abc import AsyncGenerator, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

import structlog
from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.client import PubSub
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError

from counterturn_server.stores.batching import Batches
from counterturn_server.stores.contract import Append, Grown, Row, StoreAway, Whisper

logger = structlog.get_logger()

TABLES = "counterturn:tables"
CHANNEL = "counterturn:growth"
WHISPERS = "counterturn:whispers"
PARTS = ("log", "results", "records")
CONNECTIONS = 32
RESUBSCRIBE_SECONDS = 0.25

# Lua does not roll back, so every key is read, and so proved to be of the right type, before any is written.
APPEND = """
local log, results, records = KEYS[1], KEYS[2], KEYS[3]
local n, after, hash, line, header, command, result, channel, notice = unpack(ARGV, 1, 9)

local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1] or {(n - 1) .. '-0', {'hash', ''}}
if last[1] ~= (n - 1) .. '-0' or last[2][2] ~= after then return 0 end
if redis.call('HEXISTS', results, command) == 1 then return 0 end
redis.call('HLEN', records)

if header == '' then
    redis.call('XADD', log, n .. '-0', 'hash', hash, 'entry', line)
else
    redis.call('XADD', log, n .. '-0', 'hash', hash, 'header', header, 'entry', line)
end
redis.call('HSET', results, command, result)
if #ARGV > 9 then redis.call('HSET', records, unpack(ARGV, 10)) end
redis.call('PUBLISH', channel, notice)
return 1
"""


def key_of(table: str, part: str) -> str:
    """The braces keep all of a table's keys in one Redis Cluster slot."""
    return f"counterturn:{{{table}}}:{part}"


def _news(channel: str, notice: bytes) -> Grown | Whisper:
    table, _, rest = notice.partition(b" ")
    return Grown(table.decode(), int(rest)) if channel == CHANNEL else Whisper(table.decode(), rest)


class RedisStore:
    def __init__(self, url: str, *, timeout: float = 5.0) -> None:
        try:
            pool = BlockingConnectionPool.from_url(
                url,
                max_connections=CONNECTIONS,
                timeout=timeout,
                socket_timeout=timeout,
                socket_connect_timeout=timeout,
                retry=Retry(NoBackoff(), 0),  # Only the sender of a command may try it again.
            )
            pool.connection_class(**pool.connection_kwargs)  # Connects to nothing, but finds a bad option now.
        except (ValueError, TypeError, RedisError):
            # The cause may quote the password.
            raise StoreAway("That is not a Redis URL. One looks like redis://:PASSWORD@HOST:6379/0") from None
        options = pool.connection_kwargs
        self._address = options.get("path") or f"{options.get('host', 'localhost')}:{options.get('port', 6379)}"
        # Without decode_responses every reply is bytes, which redis-py's annotations cannot say.
        self._redis: Any = Redis.from_pool(pool)
        self._timeout = timeout
        self._batches = Batches(self._write)

    async def append(self, append: Append) -> bool:
        if append.after is None:
            with self._reaching():
                await self._redis.sadd(TABLES, append.table)
        return await self._batches.append(append)

    async def rows(self, table: str, start: int, count: int) -> list[Row]:
        with self._reaching():
            found = await self._redis.xrange(key_of(table, "log"), min=f"{start}-0", count=count)
        return [
            Row(int(stream_id.partition(b"-")[0]), fields[b"hash"].decode(), fields[b"entry"], fields.get(b"header"))
            for stream_id, fields in found
        ]

    async def result(self, table: str, command: str) -> bytes | None:
        return await self._field(key_of(table, "results"), command)

    async def put(self, table: str, key: str, record: bytes) -> None:
        with self._reaching():
            await self._redis.hset(key_of(table, "records"), key, record)

    async def get(self, table: str, key: str) -> bytes | None:
        return await self._field(key_of(table, "records"), key)

    async def every(self, key: str) -> list[bytes]:
        with self._reaching():
            pipeline = self._redis.pipeline(transaction=False)
            for table in await self._redis.smembers(TABLES):
                pipeline.hget(key_of(table.decode(), "records"), key)
            return [record for record in await pipeline.execute() if record is not None]

    async def drop(self, table: str) -> None:
        with self._reaching():
            await self._redis.unlink(*(key_of(table, part) for part in PARTS))
            await self._redis.srem(TABLES, table)

    async def whisper(self, whisper: Whisper) -> None:
        with self._reaching():
            await self._redis.publish(WHISPERS, b"%b %b" % (whisper.table.encode(), whisper.words))

    async def growth(self) -> AsyncGenerator[Grown | Whisper | None, None]:
        """One subscription serves every table. What it misses while it is cut, the None that follows makes good."""
        subscribed = False
        while True:
            try:
                with self._reaching():
                    async with self._redis.pubsub() as subscription:
                        await subscription.subscribe(WHISPERS, CHANNEL)
                        while True:
                            message = await self._next_message(subscription)
                            if message["type"] == "subscribe" and message["channel"].decode() == CHANNEL:
                                subscribed = True
                                yield None
                            elif message["type"] == "message":
                                yield _news(message["channel"].decode(), message["data"])
            except StoreAway as away:
                if subscribed:
                    logger.warning("store away", cause=str(away))
                subscribed = False
                await asyncio.sleep(RESUBSCRIBE_SECONDS)

    async def ping(self) -> None:
        with self._reaching():
            await self._redis.ping()

    async def aclose(self) -> None:
        await self._batches.finish()
        await self._redis.aclose()

    async def _write(self, appends: Sequence[Append]) -> list[bool | Exception]:
        pipeline = self._redis.pipeline(transaction=False)
        for append in appends:
            table, row = append.table, append.row
            keys = [key_of(table, part) for part in PARTS]
            entry = (row.n, append.after or "", row.hash, row.line, row.header or b"", append.command, append.result)
            pipeline.eval(APPEND, 3, *keys, *entry, CHANNEL, f"{table} {row.n}", *chain(*append.records.items()))
        with self._reaching():
            replies = await pipeline.execute(raise_on_error=False)
        return [self._away(reply) if isinstance(reply, Exception) else bool(reply) for reply in replies]

    async def _field(self, key: str, field: str) -> bytes | None:
        with self._reaching():
            found: bytes | None = await self._redis.hget(key, field)
        return found

    async def _next_message(self, subscription: PubSub) -> dict[str, Any]:
        """A quiet connection is pinged, since a dead one is quiet too."""
        message: dict[str, Any] | None = await subscription.get_message(timeout=self._timeout)
        if message is None:
            await subscription.ping()
            message = await subscription.get_message(timeout=self._timeout)
        if message is None:
            raise TimeoutError("no answer to a ping")
        return message

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except (RedisError, OSError) as error:
            raise self._away(error) from None

    def _away(self, error: Exception) -> StoreAway:
        return StoreAway(f"Cannot use Redis at {self._address}: {error}")
