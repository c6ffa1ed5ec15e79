"""Which Redis holds which key, as slots move and replicas are promoted."""

import asyncio
import time
from bisect import bisect_right
from operator import itemgetter

import structlog
from redis.asyncio.connection import parse_url
from redis.crc import key_slot
from redis.exceptions import RedisError

from counterturn_server.stores import redis_sentinel
from counterturn_server.stores.contract import StoreUnavailable
from counterturn_server.stores.redis_cluster import Cluster
from counterturn_server.stores.redis_connection import Endpoint
from counterturn_server.stores.redis_shard import RESUBSCRIBE_SECONDS, Shard
from counterturn_server.stores.redis_topology import Layout, Topology

logger = structlog.get_logger()

LOOK_SECONDS = 1
"""How often the topology is asked while all is well. During an outage, it is as often as a shard is tried."""


class Router:
    """This maps each key to its shard, and keeps the map up with the topology."""

    def __init__(self, url: str, timeout: float, *, lax: bool) -> None:
        self._topology = _topology(url, timeout)
        self._lax = lax
        self._by_address: dict[str, Shard] = {}
        self._ranges: list[tuple[int, Shard]] = []
        """Each first slot, in order, and who holds those from there on."""
        self._looking = asyncio.Lock()
        self._changed = asyncio.Event()
        self._following: asyncio.Task[None] | None = None

    async def shards(self) -> list[Shard]:
        if not self._ranges:
            await self._look_once()
        return list(self._by_address.values())

    async def shard_of(self, key: str) -> Shard:
        if not self._ranges:
            await self._look_once()
        return self.known_shard_of(key)

    def known_shard_of(self, key: str) -> Shard:
        """The shard that was last known to hold a key. The shards must have been looked up already."""
        if len(self._ranges) == 1:
            return self._ranges[0][1]
        return self._ranges[bisect_right(self._ranges, key_slot(key.encode()), key=itemgetter(0)) - 1][1]

    async def wait_for_change(self) -> None:
        """Returns once any key has another shard. Until that is noticed, the old one refuses it, as in an outage."""
        await self._changed.wait()

    async def aclose(self) -> None:
        if self._following:
            self._following.cancel()
            await asyncio.wait([self._following])
        for shard in self._by_address.values():
            await shard.aclose()
        await self._topology.aclose()

    async def _look_once(self) -> None:
        async with self._looking:
            if self._ranges:
                return
            await self._adopt(layout := await self._topology.look())
            if layout.fixed:
                await self._topology.aclose()
            else:
                self._following = asyncio.create_task(self._follow())

    async def _follow(self) -> None:
        looked = time.monotonic()
        while True:
            await asyncio.sleep(RESUBSCRIBE_SECONDS)
            if time.monotonic() > looked + LOOK_SECONDS or any(shard.outage for shard in self._by_address.values()):
                try:
                    await self._adopt(await self._topology.look())
                except StoreUnavailable:
                    pass  # The primaries that are known may still be in reach.
                except Exception:
                    logger.exception("cannot tell which Redis is the primary")
                looked = time.monotonic()

    async def _adopt(self, layout: Layout) -> None:
        before, self._by_address = self._by_address, {}
        ranges: list[tuple[int, Shard]] = []
        for primary in layout.primaries:
            address = primary.endpoint.address
            shard = before.pop(address) if address in before else Shard(primary, lax=self._lax)
            self._by_address[address] = shard
            shard.replicas.describe(primary, fixed=layout.fixed)
            ranges += [(slots.start, shard) for slots in primary.slots]
        ranges.sort(key=itemgetter(0))
        if self._ranges and ranges != self._ranges:
            logger.info("store moved", primaries=list(self._by_address))
            self._changed.set()
            self._changed = asyncio.Event()
        self._ranges = ranges
        for shard in before.values():
            await shard.retire()


def _topology(url: str, timeout: float) -> Topology:
    try:
        if url.lower().startswith(redis_sentinel.SCHEMES):
            return redis_sentinel.Sentinels(url, timeout)
        return Cluster(Endpoint(dict(parse_url(url)), timeout))
    except (ValueError, TypeError, RedisError):
        # The cause may quote the password.
        raise StoreUnavailable(
            "That is not a Redis URL. One looks like redis://:PASSWORD@HOST:6379/0, "
            f"or with Sentinel, {redis_sentinel.EXAMPLE_URL}"
        ) from None
