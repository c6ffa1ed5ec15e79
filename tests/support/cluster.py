"""A Redis Cluster of three shards, on loopback."""

from contextlib import ExitStack

from redis.crc import REDIS_CLUSTER_HASH_SLOTS

from tests.support.processes import RedisServer, reserved_port
from tests.support.replication import QUICK_SYNC, in_step, wait_until

SHARDS = 3
QUICK_FAILOVER = (*QUICK_SYNC, "--cluster-node-timeout", "700", "--cluster-allow-replica-migration", "no")


class RedisCluster(ExitStack):
    def __init__(self, folder, fronts=None, replicas=0):
        """With `fronts`, each shard tells its clients to come by that port. Each has as many `replicas`."""
        super().__init__()
        self._buses = [str(reserved_port()) for _ in range(SHARDS * (1 + replicas))]
        self.members = []
        for i, bus in enumerate(self._buses):
            flags = ["--cluster-enabled", "yes", "--cluster-port", bus, "--cluster-announce-bus-port", bus]
            flags += ["--cluster-require-full-coverage", "no", *(QUICK_FAILOVER if replicas else ())]
            flags += ["--cluster-announce-port", str(fronts[i])] if fronts else []
            self.members.append(RedisServer(folder / f"shard-{i}", *flags))
        self.shards = self.members[:SHARDS]
        """Those that start as primaries."""
        self.groups = [self.members[i::SHARDS] for i in range(SHARDS)]
        self.url = self.shards[0].url

    def __enter__(self):
        with ExitStack() as starting:
            for i, member in enumerate(self.members):
                starting.enter_context(member).ask("CLUSTER", "SET-CONFIG-EPOCH", i + 1)
                if i < SHARDS:
                    first, after = (REDIS_CLUSTER_HASH_SLOTS * part // SHARDS for part in (i, i + 1))
                    member.ask("CLUSTER", "ADDSLOTSRANGE", first, after - 1)
                for earlier, bus in zip(self.members[:i], self._buses, strict=False):
                    member.ask("CLUSTER", "MEET", "127.0.0.1", earlier.port, bus)
            self.await_slots()
            for primary, *replicas in self.groups:
                for replica in replicas:
                    replica.ask("CLUSTER", "REPLICATE", primary.ask("CLUSTER", "MYID"))
            self.settle()
            self.push(starting.pop_all())
        return self

    def await_slots(self):
        wait_until(lambda: all(map(_is_ready, self.members)), "the cluster has formed")

    def settle(self):
        """Waits until any primary could be failed over."""

        def agrees(member):
            nodes = member.ask("CLUSTER", "NODES")
            return b"fail" not in nodes and nodes.count(b"slave") == len(self.members) - SHARDS

        wait_until(lambda: all(map(in_step, self.groups)) and all(map(agrees, self.members)), "the cluster agrees")
        self.await_slots()

    def prefer(self, replica):
        """Does nothing, since `promote` names the one."""

    def promote(self, replica, *, primary_is_down):
        replica.ask("CLUSTER", "FAILOVER", *(("FORCE",) if primary_is_down else ()))


def _is_ready(shard):
    told = shard.ask("CLUSTER", "INFO")
    return b"cluster_state:ok" in told and b"cluster_slots_ok:%d" % REDIS_CLUSTER_HASH_SLOTS in told
