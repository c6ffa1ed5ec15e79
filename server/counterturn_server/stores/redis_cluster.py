"""Finding the primaries from one Redis's address: itself if it stands alone, or else those of its cluster.

redis-py's cluster client is not used. Its pipeline cannot send `WAIT` after a write on whichever shard takes that
write, and it waits for all shards, so one that hangs would stop the tables of the others.
"""

from collections import defaultdict

from counterturn_server.stores.contract import StoreUnavailable
from counterturn_server.stores.redis_connection import Endpoint, RedisConnection, info_fields
from counterturn_server.stores.redis_topology import Layout, Primary, Replica, newest

ASKED_AT_ONCE = 3


class Cluster:
    """This is the `Topology` of a plain URL. It asks a cluster's members in turn, replicas too, so any may be down."""

    def __init__(self, seed: Endpoint) -> None:
        self._seed = seed
        self._members = {seed.address: RedisConnection(seed)}
        """Those who were asked longest ago come first."""

    async def look(self) -> Layout:
        asked = list(self._members)[:ASKED_AT_ONCE]
        for address in asked:
            self._members[address] = self._members.pop(address)
        named: dict[str, Endpoint] = {self._seed.address: self._seed}
        layout = await newest(self._ask(self._members[address], named) for address in asked)
        for address in self._members.keys() - (() if layout.fixed else named.keys()):
            await self._members.pop(address).disconnect()
        for address in named.keys() - self._members.keys():
            self._members[address] = RedisConnection(named[address])
        return layout

    async def aclose(self) -> None:
        for connection in self._members.values():
            await connection.disconnect()

    async def _ask(self, member: RedisConnection, named: dict[str, Endpoint]) -> Layout:
        """One member's account. The members that it names are added to `named`."""
        [info] = await member.ask(("INFO", "cluster"))
        if member.endpoint is self._seed and info_fields(info).get("cluster_enabled") != "1":
            return Layout((Primary(self._seed),), fixed=True)
        slots, nodes = await member.ask(("CLUSTER", "SLOTS"), ("CLUSTER", "NODES"))
        if not slots:
            raise StoreUnavailable(f"Redis at {member.endpoint.address} is of a cluster that has no slots yet.")

        endpoints: dict[str, Endpoint] = {}
        held = defaultdict[str, list[range]](list)
        for first, last, *holders in sorted(slots, key=lambda held: held[0]):
            held[holders[0][2].decode()].append(range(first, last + 1))
            for host, port, id, *_ in holders:
                if id.decode() not in endpoints:
                    endpoints[id.decode()] = self._seed.at(_host(host) or member.endpoint.host, port)
        named.update((endpoint.address, endpoint) for endpoint in endpoints.values())

        lines = [line.split() for line in nodes.decode().splitlines()]
        primaries = (Primary(endpoints[id], tuple(held[id]), _replicas(id, lines), clustered=True) for id in held)
        return Layout(tuple(primaries), epoch=max(int(line[6]) for line in lines))


def _host(told: bytes | None) -> str | None:
    """The host that Redis names. None means the one asked, as for an `unknown-endpoint`, or the "?" of no name."""
    return told.decode() if told and told != b"?" else None


def _replicas(primary: str, lines: list[list[str]]) -> tuple[Replica, ...]:
    """A primary's replicas, from the lines of `CLUSTER NODES`, which list a replica even while it is down."""
    now = max(int(line[5]) for line in lines)
    replicas = []
    for _, address, flags, follows, _, last_heard, *_ in lines:
        if follows == primary:
            host, _, port = address.partition("@")[0].rpartition(":")
            silent_seconds = 0 if "myself" in flags else (now - int(last_heard)) / 1000
            replicas.append(Replica(host, int(port), "nofailover" not in flags, silent_seconds))
    return tuple(replicas)
