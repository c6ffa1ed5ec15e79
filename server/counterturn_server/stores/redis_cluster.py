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

SURVEY_SECONDS = 2


class Cluster:
    def __init__(self, url: str, timeout: float, *, lax: bool) -> None:
        try:
            self._options = dict(parse_url(url))
            self._seed = Shard(self._options, timeout, lax=lax)
        except (ValueError, TypeError, RedisError):
            # The cause may quote the password.
            raise StoreUnavailable("That is not a Redis URL. One looks like redis://:PASSWORD@HOST:6379/0") from None
        self._timeout, self._lax = timeout, lax
        self._met = {self._seed.address: self._seed}
        self._ranges: list[tuple[int, Shard]] = []
        """Each first slot, in order, and who holds those from there on."""
        self._alone = False
        self._surveying = asyncio.Lock()

    async def shards(self) -> list[Shard]:
        return list(dict.fromkeys(shard for _, shard in await self._known()))

    async def holder(self, key: str) -> Shard:
        if not self._ranges:
            await self._known()
        return self.last_holder(key)

    def last_holder(self, key: str) -> Shard:
        """For use once the shards are known."""
        if self._alone:
            return self._seed
        return self._ranges[bisect_right(self._ranges, key_slot(key.encode()), key=itemgetter(0)) - 1][1]

    async def rearranged(self) -> None:
        """Returns once slots have moved. Until that is noticed, their old shard refuses them, as in an outage."""
        if self._alone:
            await asyncio.Future()
        before = self._ranges
        while self._ranges == before:
            await asyncio.sleep(SURVEY_SECONDS)
            for shard in await self.shards():
                with suppress(StoreUnavailable):
                    self._ranges = await self._ranges_by(shard)
                    break

    async def aclose(self) -> None:
        for shard in self._met.values():
            await shard.aclose()

    async def _known(self) -> list[tuple[int, Shard]]:
        if not self._ranges:
            async with self._surveying:
                self._ranges = self._ranges or await self._ranges_by(self._seed)
        return self._ranges

    async def _ranges_by(self, witness: Shard) -> list[tuple[int, Shard]]:
        if b"cluster_enabled:1" not in await witness.call("INFO", "cluster"):
            self._alone = True
            return [(0, witness)]
        slots = await witness.call("CLUSTER", "SLOTS")
        if not slots:
            raise StoreUnavailable(f"Redis at {witness.address} is of a cluster that has not been given its slots.")
        return [(first, self._meet(host.decode(), port)) for first, _, (host, port, *_), *_ in sorted(slots)]

    def _meet(self, host: str, port: int) -> Shard:
        """A node that does not know its own host gives none."""
        host = host or str(self._options.get("host", "localhost"))
        address = f"{host}:{port}"
        if address not in self._met:
            self._met[address] = Shard(self._options | {"host": host, "port": port}, self._timeout, lax=self._lax)
        return self._met[address]
