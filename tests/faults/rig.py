"""Nodes and their store, with a relay wherever a connection can fail."""

import asyncio
from contextlib import AsyncExitStack

from tests.faults.relay import Relay
from tests.support.cluster import SHARDS, RedisCluster
from tests.support.processes import COUNTERTURN, RedisServer, Server, reserved_port
from tests.support.replication import Sentineled

REPLICATED = {"sentinel": Sentineled, "replicated-cluster": RedisCluster}
STORES = ("redis", "cluster", "sqlite", *REPLICATED)


class Rig(AsyncExitStack):
    async def build(self, folder, store, nodes, program=COUNTERTURN, replicas=2):
        self.redises, self.wires, self.replicated = [], [], None
        flags = ("--data", folder / "kept")
        if store in REPLICATED:
            self.replicated = await self._run(REPLICATED[store](folder, replicas=replicas))
            flags += ("--redis", self.replicated.url)
        elif store != "sqlite":
            self.wires = [await self._relay() for _ in range(SHARDS if store == "cluster" else 1)]
            if store == "cluster":
                self.redises = (await self._run(RedisCluster(folder, [wire.port for wire in self.wires]))).shards
            else:
                self.redises = [await self._run(RedisServer(folder / "redis"))]
            for wire, redis in zip(self.wires, self.redises, strict=True):
                wire.targets = [redis.port]
            flags += ("--redis", f"redis://127.0.0.1:{self.wires[0].port}")
        self.nodes = [await self._run(Server(folder / f"node-{i}", *flags, program=program)) for i in range(nodes)]
        self.front = await self._relay()
        self.front.targets = [node.port for node in self.nodes]
        self.url = f"http://127.0.0.1:{self.front.port}"
        return self

    async def _relay(self):
        return await self.enter_async_context(Relay(reserved_port()))

    async def _run(self, process):
        """On a thread, since the relays must carry on meanwhile."""
        await asyncio.to_thread(process.__enter__)
        return self.push(process)
