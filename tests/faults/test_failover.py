"""A node follows a promoted replica, and is healthy only while it can store entries."""

import asyncio

import msgspec
import pytest

from counterturn_client import ServerError
from tests.faults.relay import Relay
from tests.support.cluster import RedisCluster
from tests.support.processes import eventually, reserved_port
from tests.support.replication import NAME, Replicated, Sentineled, cut_off
from tests.support.served_table import END_TURN, chat, take

SERVE = ("serve", "--port", 0, "--no-browser", "--redis")


async def health(node, status):
    await eventually(lambda: node.get("/healthz").status_code == status)


@pytest.mark.parametrize("old_primary", ["demoted", "left running", "restarted"])
async def test_a_node_follows_a_name_that_moves_to_the_promoted_replica(
    tmp_path, start_node, served_table, old_primary
):
    """The relay stands for the name: it leads new connections to the primary, and leaves those that are open."""
    with Replicated(tmp_path, 1) as redis:
        old, new = redis.members
        async with Relay(reserved_port()) as name:
            name.targets = [old.port]
            node = await asyncio.to_thread(start_node, "--redis", f"redis://127.0.0.1:{name.port}")
            gm = (await served_table.begin(node)).gm
            if old_primary == "restarted":
                node.kill()
                old.kill()
            if old_primary == "demoted":
                old.ask("FAILOVER")
            else:
                new.ask("REPLICAOF", "NO", "ONE")
            if old_primary == "restarted":  # Neither it nor the node remembers the replica.
                old.start()
                await asyncio.to_thread(node.start)
            await health(node, 503)

            turn = asyncio.create_task(take(gm, "ada", END_TURN))
            name.targets = [new.port]
            assert (await turn).entry == 3
            await health(node, 200)
            assert new.ask("XLEN", f"counterturn:{{{served_table.id}}}:log") == 3


async def test_an_entry_that_a_replica_lacks_is_shown_nowhere_until_it_has_it(tmp_path, start_node, served_table):
    with Replicated(tmp_path, 2) as redis:
        primary, behind, _ = redis.members
        writer, follower = (start_node("--redis", redis.url) for _ in range(2))
        gm = (await served_table.begin(writer)).gm
        watcher = await served_table.spectator(follower)
        raw = await served_table.raw(served_table.hosted.secret)
        command = msgspec.to_builtins(gm.compose("", chat("Only two have this.")))
        before = watcher.head.n

        cut_off(primary, behind)
        for _ in ("sent", "sent again"):
            assert (await raw.ask(command))[-1]["fault"] == "unknown"
        for node in (writer, follower):
            await health(node, 503)
        with pytest.raises(ServerError, match="not answering"):
            await served_table.lobby.log(served_table.id)
        assert gm.head.n == watcher.head.n == before

        behind.thaw()
        await health(writer, 200)
        assert (await raw.ask(command))[-1]["entry"] == before + 1
        await watcher.reach(before + 1)


@pytest.mark.parametrize(
    ("setting", "sound"),
    [(("maxmemory", 1), ("maxmemory", 0)), (("min-replicas-to-write", 1), ("min-replicas-to-write", 0))],
)
async def test_a_node_is_not_healthy_while_redis_refuses_entries(own_redis, start_node, setting, sound):
    node = start_node("--redis", own_redis.url)
    own_redis.ask("CONFIG", "SET", *setting)
    assert node.get("/healthz").status_code == 503
    own_redis.ask("CONFIG", "SET", *sound)
    assert node.get("/healthz").status_code == 200


async def test_a_cluster_that_tells_no_endpoint_is_followed_when_the_only_member_in_the_url_dies(
    tmp_path, start_node, served_table
):
    with RedisCluster(tmp_path, replicas=1) as cluster:
        for member in cluster.members:
            member.ask("CONFIG", "SET", "cluster-preferred-endpoint-type", "unknown-endpoint")
        node = start_node("--redis", cluster.url)
        gm = (await served_table.begin(node)).gm
        cluster.members[0].kill()
        assert node.get("/healthz").status_code == 503
        await health(node, 200)
        await take(gm, "ada", END_TURN)
        assert node.open_table(example="toll-house")


def test_sentinel_is_signed_in_to_and_its_mistakes_are_named(tmp_path, start_node, counterturn, fails):
    with Sentineled(tmp_path, 1, sentinels=1) as redis:
        assert "a primary named other" in fails(1, *SERVE, redis.url.replace(NAME, "other"))
        assert "redis+sentinel://:PASSWORD@" in fails(1, *SERVE, redis.url.removesuffix(NAME))
        redis.sentinels[0].ask("ACL", "SETUSER", "default", ">p@ss", "-@all", "+sentinel|master", "+sentinel|slaves")
        assert "?sentinel_password=" in fails(1, *SERVE, redis.url)

        redis.members[1].ask("CONFIG", "SET", "appendfsync", "no")
        url = redis.url.replace("://", f"://127.0.0.1:{reserved_port()},") + "/3?sentinel_password=p%40ss"
        node = start_node("--redis", url)
        assert f":{redis.members[1].port} could lose data" in node.output
        node.open_table(example="toll-house")
        assert "db3" in redis.members[1].ask("INFO", "keyspace")

        redis.members[1].kill()
        assert "1 table" in counterturn("backup", "without-the-replica.zip", "--redis", url).stdout
