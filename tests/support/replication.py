"""A Redis with replicas, and Sentinels that watch it, on loopback. Their timeouts are short, so failovers are quick."""

import time
from contextlib import ExitStack, suppress
from functools import partial

from redis.exceptions import ConnectionError as RedisConnectionError

from tests.support.processes import PATIENCE, RedisServer

NAME = "tables"
QUICK_SYNC = ("--repl-diskless-sync", "no", "--hz", "30")


def wait_until(holds, what):
    """Asks until the answer is true. Sentinel hangs up on the clients of a Redis whose role it changes."""
    deadline = time.monotonic() + PATIENCE
    while True:
        with suppress(RedisConnectionError):
            if answer := holds():
                return answer
        assert time.monotonic() < deadline, f"still not so: {what}"
        time.sleep(0.05)


def replication(redis):
    return redis.ask("INFO", "replication")


def primaries(members):
    return [member for member in members if replication(member)["role"] == "master"]


def in_step(members):
    """The one primary among them, if all the others are its replicas and have its data."""
    states = {member: replication(member) for member in members}
    primary = min(members, key=lambda member: states[member]["role"] != "master")
    leading = states.pop(primary)
    online = sum(leading[f"slave{i}"]["state"] == "online" for i in range(leading["connected_slaves"]))
    following = all(state.get("master_link_status") == "up" for state in states.values())
    return primary if leading["role"] == "master" and following and online == len(states) else None


def cut_off(primary, *replicas):
    """Until they are thawed, these get nothing more from their primary, not even into their sockets' buffers."""
    links = [replica.ask("CLIENT", "LIST", "TYPE", "master").split() for replica in replicas]
    for replica, link in zip(replicas, links, strict=True):
        replica.freeze()
        for address in (field.removeprefix(b"laddr=") for field in link if field.startswith(b"laddr=")):
            primary.ask("CLIENT", "KILL", "ADDR", address)


class Replicated(ExitStack):
    """The first member starts as the primary."""

    def __init__(self, folder, replicas, *flags):
        super().__init__()
        self.members = [RedisServer(folder / f"redis-{i}", *QUICK_SYNC, *flags) for i in range(1 + replicas)]
        self.url = self.members[0].url

    def __enter__(self):
        with ExitStack() as starting:
            for member in self.members:
                starting.enter_context(member)
            self.follow(self.members[0])
            self._start_watchers(starting)
            self.push(starting.pop_all())
        return self

    def follow(self, primary):
        """Makes the others its replicas, and waits until they are."""
        for member in self.members:
            if member is not primary:
                member.ask("REPLICAOF", "127.0.0.1", primary.port)
        wait_until(lambda: in_step(self.members), "the replicas are in step")

    def _start_watchers(self, starting):
        """There are none."""


class Sentinel(RedisServer):
    def __init__(self, folder, primary, quorum):
        super().__init__(folder)
        lines = (
            f"bind 127.0.0.1\nport {self.port}",
            f"sentinel monitor {NAME} 127.0.0.1 {primary.port} {quorum}",
            f"sentinel down-after-milliseconds {NAME} 600",
            f"sentinel failover-timeout {NAME} 2000",
            f"sentinel parallel-syncs {NAME} 9",
        )
        (folder / "sentinel.conf").write_text("\n".join(lines) + "\n")

    def start(self):
        self._launch(("redis-server", str(self.folder / "sentinel.conf"), "--sentinel"), r"\+monitor")
        periods = ("info-period", "ping-period", "ask-period", "publish-period")
        self.ask("SENTINEL", "DEBUG", "tilt-period", 500, *(word for period in periods for word in (period, 150)))

    def replicas(self):
        return self.ask("SENTINEL SLAVES", NAME)

    def is_ready(self, primary, replicas, others):
        """Whether it knows them all, and could begin a failover."""
        state = self.ask("SENTINEL MASTER", NAME)
        sound = [one for one in self.replicas() if one["master-link-status"] == "ok"]
        found = state["port"], state["flags"], state["num-other-sentinels"], len(sound)
        return found == (primary.port, "master", others, replicas)


class Sentineled(Replicated):
    def __init__(self, folder, replicas, sentinels=3):
        super().__init__(folder, replicas)
        quorum = sentinels // 2 + 1
        self.sentinels = [Sentinel(folder / f"sentinel-{i}", self.members[0], quorum) for i in range(sentinels)]
        self.url = f"redis+sentinel://{','.join(f'127.0.0.1:{one.port}' for one in self.sentinels)}/{NAME}"
        self.groups = [self.members]

    def settle(self):
        """Waits until any primary could be failed over."""

        def settled():
            primary, replicas, others = in_step(self.members), len(self.members) - 1, len(self.sentinels) - 1
            return primary and all(sentinel.is_ready(primary, replicas, others) for sentinel in self.sentinels)

        wait_until(settled, "the Sentinels agree")

    def prefer(self, replica):
        """Has this one promoted next, however far behind it is."""
        for member in self.members:
            setting = ("replica-priority", 1 if member is replica else 100)
            wait_until(partial(member.ask, "CONFIG", "SET", *setting), "its priority is set")

    def promote(self, replica, *, primary_is_down):
        """Sentinel goes by `prefer`, and needs no telling when the primary is down."""
        if not primary_is_down:
            self.sentinels[0].ask("SENTINEL", "FAILOVER", NAME)

    def _start_watchers(self, starting):
        for sentinel in self.sentinels:
            starting.enter_context(sentinel)
        self.settle()
