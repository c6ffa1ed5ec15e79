"""The store to host on: a stream for each table, which any number of nodes share."""

import asyncio
from collections.abc import AsyncGenerator, Iterable
from functools import partial
from itertools import chain
from typing import Any

from counterturn_server.stores.contract import Append, Appended, Contents, NodeMessage, Row, StoreUnavailable
from counterturn_server.stores.redis_connection import Argument, Script
from counterturn_server.stores.redis_routing import Router
from counterturn_server.stores.redis_shard import RESUBSCRIBE_SECONDS, Shard

TABLES = "counterturn:tables"
APPEND_CHANNEL = b"counterturn:growth"
MESSAGE_CHANNEL = b"counterturn:whispers"
PARTS = ("log", "results", "records")

Notice = Appended | NodeMessage | None

# Lua does not roll back, so every key is read, and so proved to be of the right type, before any is written.
# No notice is published that only its sender would hear.
APPEND = Script(f"""
local log, results, records = KEYS[1], KEYS[2], KEYS[3]
local n, before, after, hash, line, header, command, result, presence, table = unpack(ARGV, 1, 10)

local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', '1')[1]
if last and (last[1] ~= before .. '-0' or last[2][2] ~= after) or not last and after ~= '' then return 0 end
if redis.call('HEXISTS', results, command) == 1 then return 0 end
redis.call('HLEN', records)
local hearers = redis.pcall('PUBSUB', 'NUMSUB', '{APPEND_CHANNEL.decode()}', presence)

if header == '' then
    redis.call('XADD', log, n .. '-0', 'hash', hash, 'entry', line)
else
    redis.call('XADD', log, n .. '-0', 'hash', hash, 'header', header, 'entry', line)
end
redis.call('HSET', results, command, result)
if #ARGV > 10 then redis.call('HSET', records, unpack(ARGV, 11)) end
if hearers.err or hearers[2] > hearers[4] then redis.call('PUBLISH', '{APPEND_CHANNEL.decode()}', table .. ' ' .. n) end
return 1
""")


def key_of(table: str, part: str) -> str:
    """The Redis key of one part of a table. The braces keep all of a table's keys in one Redis Cluster slot."""
    return f"counterturn:{{{table}}}:{part}"


class RedisStore:
    """This is the `Store` on Redis, alone, under Sentinel or as a cluster. A Lua script makes each append atomic."""

    def __init__(self, url: str, *, timeout: float = 5.0, lax: bool = False) -> None:
        """A `lax` store uses a Redis that could lose data."""
        self._router = Router(url, timeout, lax=lax)

    async def append(self, append: Append) -> bool:
        table, row = append.table, append.row
        if append.after is None:
            await self._call("SADD", TABLES, table)
        keys = [key_of(table, part) for part in PARTS]
        shard = await self._router.shard_of(keys[0])
        entry = (row.n, row.n - 1, append.after or "", row.hash, row.line, row.header or b"")
        records: Iterable[Argument] = chain(*append.records.items())
        other_arguments = (append.command, append.result, shard.node_channel, table, *records)
        return bool(await shard.run(APPEND, len(keys), *keys, *entry, *other_arguments))

    async def rows(self, table: str, start: int, count: int) -> list[Row]:
        found = await self._call("XRANGE", key_of(table, "log"), f"{start}-0", "+", "COUNT", count)
        return [_row(stream_id, fields) for stream_id, fields in found]

    async def result(self, table: str, command: str) -> bytes | None:
        return await self._field(key_of(table, "results"), command)

    async def put(self, table: str, key: str, record: bytes) -> None:
        await self._call("HSET", key_of(table, "records"), key, record)

    async def get(self, table: str, key: str) -> bytes | None:
        return await self._field(key_of(table, "records"), key)

    async def every(self, key: str) -> list[bytes]:
        tables = await self._call("SMEMBERS", TABLES)
        found = await asyncio.gather(*(self.get(table.decode(), key) for table in tables))
        return [record for record in found if record is not None]

    async def drop(self, table: str) -> None:
        await self._call("UNLINK", *(key_of(table, part) for part in PARTS))
        await self._call("SREM", TABLES, table)

    async def tables(self) -> list[str]:
        """Finds tables by their logs, since the list of tables may be out of step with them."""
        prefix, suffix = key_of("*", "log").encode().split(b"*")
        found = set[str]()
        for shard in await self._router.shards():
            cursor = None
            while cursor != b"0":
                cursor, logs = await shard.call("SCAN", cursor or 0, "MATCH", key_of("*", "log"), "COUNT", 1000)
                found.update(log[len(prefix) : -len(suffix)].decode() for log in logs)
        return list(found)

    async def contents(self, table: str) -> Contents:
        log, results, records = (key_of(table, part) for part in PARTS)
        async with (await self._router.shard_of(log)).own_connection() as exchange:
            reads = ("XRANGE", log, "-", "+"), ("HGETALL", results), ("HGETALL", records)
            *_, (rows, *hashes) = await exchange(("MULTI",), *reads, ("EXEC",))
        return Contents([_row(*row) for row in rows], *map(_fields, hashes))

    async def replace(self, table: str, contents: Contents, head: str | None) -> bool:
        log, results, records = (key_of(table, part) for part in PARTS)
        writes = [
            ("UNLINK", log, results, records),
            *(("XADD", log, f"{row.n}-0", *_stream_fields(row)) for row in contents.rows),
            *(("HSET", results, *result) for result in contents.results.items()),
            *(("HSET", records, *record) for record in contents.records.items()),
        ]
        await self._call("SADD", TABLES, table)
        async with (await self._router.shard_of(log)).own_connection() as exchange:
            _, last = await exchange(("WATCH", log), ("XREVRANGE", log, "+", "-", "COUNT", 1))
            if (_row(*last[0]).hash if last else None) != head:
                return False
            *_, committed = await exchange(("MULTI",), *writes, ("EXEC",))
        return committed is not None

    async def reindex(self) -> None:
        """Forgets the replicas of the Redis that was copied, and rebuilds the list of tables.

        In a cluster that list is on one shard, whose copy may be older or newer than another's.
        """
        for shard in await self._router.shards():
            await shard.forget_replicas()
        if tables := await self.tables():
            await self._call("SADD", TABLES, *tables)

    async def publish(self, message: NodeMessage) -> None:
        shard = await self._router.shard_of(key_of(message.table, "log"))
        await shard.publish(MESSAGE_CHANNEL, b"%b %b" % (message.table.encode(), message.payload))

    async def subscribe(self) -> AsyncGenerator[Notice, None]:
        """One subscription to each shard serves all its tables."""
        notices: asyncio.Queue[Notice] = asyncio.Queue()
        listening = asyncio.create_task(self._listen_to_all(notices))
        try:
            while True:
                yield await notices.get()
        finally:
            listening.cancel()
            await asyncio.wait([listening])

    async def check_durability(self) -> None:
        for shard in await self._router.shards():
            await shard.check_durability()

    async def ping(self) -> None:
        for shard in await self._router.shards():
            await shard.require_writable()

    async def aclose(self) -> None:
        await self._router.aclose()

    async def _call(self, verb: str, key: str, *arguments: Argument) -> Any:
        return await (await self._router.shard_of(key)).call(verb, key, *arguments)

    async def _field(self, key: str, field: str) -> bytes | None:
        found: bytes | None = await self._call("HGET", key, field)
        return found

    async def _listen_to_all(self, notices: asyncio.Queue[Notice]) -> None:
        """Listens to every shard, and begins again whenever slots have moved or a replica has been promoted."""
        while True:
            try:
                shards = await self._router.shards()
            except StoreUnavailable:
                await asyncio.sleep(RESUBSCRIBE_SECONDS)
                continue
            async with asyncio.TaskGroup() as group:
                listeners = [group.create_task(self._listen(shard, notices)) for shard in shards]
                await self._router.wait_for_change()
                for listener in listeners:
                    listener.cancel()

    async def _listen(self, shard: Shard, notices: asyncio.Queue[Notice]) -> None:
        """A cluster repeats each message on its other shards, and may lose those copies unnoticed: they are ignored."""

        def on_message(channel: bytes, payload: bytes) -> None:
            notice = _parse_notice(channel, payload)
            if self._router.known_shard_of(key_of(notice.table, "log")) is shard:
                notices.put_nowait(notice)

        await shard.listen((MESSAGE_CHANNEL, APPEND_CHANNEL), on_message, on_gap=partial(notices.put_nowait, None))


def _row(stream_id: bytes, fields: list[bytes]) -> Row:
    """Names and values alternate, in the order that `APPEND` gives them."""
    header = fields[3] if fields[2] == b"header" else None
    return Row(int(stream_id.partition(b"-")[0]), fields[1].decode(), fields[-1], header)


def _stream_fields(row: Row) -> tuple[Argument, ...]:
    return ("hash", row.hash, *(("header", row.header) if row.header else ()), "entry", row.line)


def _fields(reply: dict[bytes, bytes] | list[bytes]) -> dict[str, bytes]:
    """`HGETALL` gives a map in RESP3. In RESP2, names and values alternate."""
    pairs = reply.items() if isinstance(reply, dict) else zip(reply[::2], reply[1::2], strict=True)
    return {name.decode(): value for name, value in pairs}


def _parse_notice(channel: bytes, payload: bytes) -> Appended | NodeMessage:
    table, _, rest = payload.partition(b" ")
    return Appended(table.decode(), int(rest)) if channel == APPEND_CHANNEL else NodeMessage(table.decode(), rest)
