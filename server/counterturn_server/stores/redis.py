"""The store to host on: a stream for each table, which any number of nodes share."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from contextlib import aclosing, asynccontextmanager
from functools import partial
from itertools import chain
from typing import Any

from counterturn_server.stores.batching import Batches
from counterturn_server.stores.cluster import Cluster
from counterturn_server.stores.contract import Append, Grown, Row, StoreAway, Whisper
from counterturn_server.stores.shard import RESUBSCRIBE_SECONDS, Shard

TABLES = "counterturn:tables"
CHANNEL = "counterturn:growth"
WHISPERS = "counterturn:whispers"
PARTS = ("log", "results", "records")
SURVEY_SECONDS = 2

News = Grown | Whisper | None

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


class RedisStore:
    def __init__(self, url: str, *, timeout: float = 5.0, lax: bool = False) -> None:
        """A `lax` store uses a Redis that could lose data."""
        self._cluster = Cluster(url, timeout, lax=lax)
        self._batches: dict[Shard, Batches] = {}

    async def append(self, append: Append) -> bool:
        if append.after is None:
            async with self._at(TABLES) as redis:
                await redis.sadd(TABLES, append.table)
        shard = await self._cluster.holder(key_of(append.table, "log"))
        if shard not in self._batches:
            self._batches[shard] = Batches(partial(_write, shard))
        return await self._batches[shard].append(append)

    async def rows(self, table: str, start: int, count: int) -> list[Row]:
        async with self._at(log := key_of(table, "log")) as redis:
            found = await redis.xrange(log, min=f"{start}-0", count=count)
        return [
            Row(int(stream_id.partition(b"-")[0]), fields[b"hash"].decode(), fields[b"entry"], fields.get(b"header"))
            for stream_id, fields in found
        ]

    async def result(self, table: str, command: str) -> bytes | None:
        return await self._field(key_of(table, "results"), command)

    async def put(self, table: str, key: str, record: bytes) -> None:
        async with self._at(records := key_of(table, "records")) as redis:
            await redis.hset(records, key, record)

    async def get(self, table: str, key: str) -> bytes | None:
        return await self._field(key_of(table, "records"), key)

    async def every(self, key: str) -> list[bytes]:
        async with self._at(TABLES) as redis:
            tables = await redis.smembers(TABLES)
        held = defaultdict[Shard, list[str]](list)
        for records in (key_of(table.decode(), "records") for table in tables):
            held[await self._cluster.holder(records)].append(records)
        found: list[bytes | None] = []
        for shard, hashes in held.items():
            with shard.reached() as redis:
                pipeline = redis.pipeline(transaction=False)
                for records in hashes:
                    pipeline.hget(records, key)
                found += await pipeline.execute()
        return [record for record in found if record is not None]

    async def drop(self, table: str) -> None:
        async with self._at(key_of(table, "log")) as redis:
            await redis.unlink(*(key_of(table, part) for part in PARTS))
        async with self._at(TABLES) as redis:
            await redis.srem(TABLES, table)

    async def whisper(self, whisper: Whisper) -> None:
        async with self._at(key_of(whisper.table, "log")) as redis:
            await redis.publish(WHISPERS, b"%b %b" % (whisper.table.encode(), whisper.words))

    async def growth(self) -> AsyncGenerator[News, None]:
        """One subscription to each shard serves all its tables."""
        heard: asyncio.Queue[News] = asyncio.Queue()
        listening = asyncio.create_task(self._listen_to_all(heard))
        try:
            while True:
                yield await heard.get()
        finally:
            listening.cancel()
            await asyncio.wait([listening])

    async def vet(self) -> None:
        for shard in await self._cluster.shards():
            await shard.vet()

    async def ping(self) -> None:
        for shard in await self._cluster.shards():
            with shard.reached() as redis:
                await redis.ping()
        async with self._at(TABLES) as redis:
            await redis.exists(TABLES)  # A cluster that is down still answers a ping.

    async def aclose(self) -> None:
        for batches in self._batches.values():
            await batches.finish()
        await self._cluster.aclose()

    @asynccontextmanager
    async def _at(self, key: str) -> AsyncIterator[Any]:
        with (await self._cluster.holder(key)).reached() as redis:
            yield redis

    async def _field(self, key: str, field: str) -> bytes | None:
        async with self._at(key) as redis:
            found: bytes | None = await redis.hget(key, field)
        return found

    async def _listen_to_all(self, heard: asyncio.Queue[News]) -> None:
        """Begins again whenever slots have moved."""
        while True:
            try:
                shards = await self._cluster.shards()
            except StoreAway:
                await asyncio.sleep(RESUBSCRIBE_SECONDS)
                continue
            async with asyncio.TaskGroup() as group:
                listeners = [group.create_task(self._listen(shard, heard)) for shard in shards]
                await self._cluster.rearranged()
                for listener in listeners:
                    listener.cancel()

    async def _listen(self, shard: Shard, heard: asyncio.Queue[News]) -> None:
        """A cluster repeats each message on its other shards, and may lose those copies unnoticed: they are ignored."""
        async with aclosing(shard.listen(WHISPERS, CHANNEL)) as messages:
            async for message in messages:
                news = _news(*message) if message else None
                if news is None or await self._cluster.holder(key_of(news.table, "log")) is shard:
                    heard.put_nowait(news)


def _news(channel: str, notice: bytes) -> Grown | Whisper:
    table, _, rest = notice.partition(b" ")
    return Grown(table.decode(), int(rest)) if channel == CHANNEL else Whisper(table.decode(), rest)


async def _write(shard: Shard, appends: Sequence[Append]) -> list[bool | Exception]:
    with shard.reached() as redis:
        pipeline = redis.pipeline(transaction=False)
        for append in appends:
            table, row = append.table, append.row
            keys = [key_of(table, part) for part in PARTS]
            entry = (row.n, append.after or "", row.hash, row.line, row.header or b"", append.command, append.result)
            pipeline.eval(APPEND, 3, *keys, *entry, CHANNEL, f"{table} {row.n}", *chain(*append.records.items()))
        replies = await pipeline.execute(raise_on_error=False)
    return [shard.away(reply) if isinstance(reply, Exception) else bool(reply) for reply in replies]
