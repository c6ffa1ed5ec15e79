"""A Redis Cluster of three shards, on loopback."""

import time
from contextlib import ExitStack

from redis.crc import REDIS_CLUSTER_HASH_SLOTS

from tests.support.processes import PATIENCE, RedisServer, reserved_port

SHARDS = 3


class RedisCluster(ExitStack):
    def __init__(self, folder, fronts=None):
        """With `fronts`, each shard tells its clients to come by that port."""
        super().__init__()
        self._buses = [str(reserved_port()) for _ in range(SHARDS)]
        self.shards = []
        for i, bus in enumerate(self._buses):
            flags = ["--cluster-enabled", "yes", "--cluster-port", bus, "--cluster-announce-bus-port", bus]
            flags += ["--cluster-require-full-coverage", "no"]
            flags += ["--cluster-announce-port", str(fronts[i])] if fronts else []
            self.shards.append(RedisServer(folder / f"shard-{i}", *flags))
        self.url = self.shards[0].url

    def __enter__(self):
        with ExitStack() as starting:
            for i, shard in enumerate(self.shards):
                first, after = (REDIS_CLUSTER_HASH_SLOTS * part // SHARDS for part in (i, i + 1))
                starting.enter_context(shard).ask("CLUSTER", "SET-CONFIG-EPOCH", i + 1)
                shard.ask("CLUSTER", "ADDSLOTSRANGE", first, after - 1)
                for earlier, bus in zip(self.shards[:i], self._buses, strict=False):
                    shard.ask("CLUSTER", "MEET", "127.0.0.1", earlier.port, bus)
            self.await_slots()
            self.push(starting.pop_all())
        return self

    def await_slots(self):
        deadline = time.monotonic() + PATIENCE
        while not all(map(_is_ready, self.shards)):
            assert time.monotonic() < deadline, "the cluster did not form"
            time.sleep(0.05)


def _is_ready(shard):
    told = shard.ask("CLUSTER", "INFO")
    return b"cluster_state:ok" in told and b"cluster_slots_ok:%d" % REDIS_CLUSTER_HASH_SLOTS in told
