"""Which Redis holds which key. One that stands alone holds them all.

redis-py's own cluster client sends one pipeline to all shards and waits for them all, so one that hangs would stop the
tables of the others. Here each shard has its own connections, batches and subscription.
"""

import asyncio
from bisect import bisect_right
from contextlib import suppress
from operator import itemgetter

from redis.asyncio.connection import parse_url
from redis.crc import key_slot
from redis.exceptions import RedisError

from counterturn_server.stores.contract import StoreUnavailable
from counterturn_server.stores.redis_shard import Shard

SLOT_POLL_SECONDS = 2


class Cluster:
    """This maps each key to its shard, and notices when slots move."""

    def __init__(self, url: str, timeout: float, *, lax: bool) -> None:
        try:
            self._options = dict(parse_url(url))
            self._seed = Shard(self._options, timeout, lax=lax)
        except (ValueError, TypeError, RedisError):
            # The cause may quote the password.
            raise StoreUnavailable("That is not a Redis URL. One looks like redis://:PASSWORD@HOST:6379/0") from None
        self._timeout, self._lax = timeout, lax
        self._by_address = {self._seed.address: self._seed}
        self._ranges: list[tuple[int, Shard]] = []
        """Each first slot, in order, and who holds those from there on."""
        self._standalone = False
        self._discovering = asyncio.Lock()

    async def shards(self) -> list[Shard]:
        return list(dict.fromkeys(shard for _, shard in await self._known_ranges()))

    async def shard_of(self, key: str) -> Shard:
        if not self._ranges:
            await self._known_ranges()
        return self.known_shard_of(key)

    def known_shard_of(self, key: str) -> Shard:
        """The shard that was last known to hold a key. The shards must have been looked up already."""
        if self._standalone:
            return self._seed
        return self._ranges[bisect_right(self._ranges, key_slot(key.encode()), key=itemgetter(0)) - 1][1]

    async def wait_for_resharding(self) -> None:
        """Returns once slots have moved. Until that is noticed, their old shard refuses them, as in an outage."""
        if self._standalone:
            await asyncio.Future()
        before = self._ranges
        while self._ranges == before:
            await asyncio.sleep(SLOT_POLL_SECONDS)
            for shard in await self.shards():
                with suppress(StoreUnavailable):
                    self._ranges = await self._read_ranges(shard)
                    break

    async def aclose(self) -> None:
        for shard in self._by_address.values():
            await shard.aclose()

    async def _known_ranges(self) -> list[tuple[int, Shard]]:
        if not self._ranges:
            async with self._discovering:
                self._ranges = self._ranges or await self._read_ranges(self._seed)
        return self._ranges

    async def _read_ranges(self, shard: Shard) -> list[tuple[int, Shard]]:
        if b"cluster_enabled:1" not in await shard.call("INFO", "cluster"):
            self._standalone = True
            return [(0, shard)]
        slots = await shard.call("CLUSTER", "SLOTS")
        if not slots:
            raise StoreUnavailable(f"Redis at {shard.address} is of a cluster that has not been given its slots.")
        return [(first, self._shard_at(host.decode(), port)) for first, _, (host, port, *_), *_ in sorted(slots)]

    def _shard_at(self, host: str, port: int) -> Shard:
        """The shard at an address. A Redis that does not know its own host gives none, and the seed's is used."""
        host = host or str(self._options.get("host", "localhost"))
        address = f"{host}:{port}"
        if address not in self._by_address:
            self._by_address[address] = Shard(
                self._options | {"host": host, "port": port}, self._timeout, lax=self._lax
            )
        return self._by_address[address]
