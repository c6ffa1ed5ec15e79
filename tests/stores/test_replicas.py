"""Nothing is written or read, as far as a caller can tell, until every replica that could be promoted has it."""

import asyncio
import math
from contextlib import aclosing, suppress

import pytest

from counterturn_server.stores.contract import Append, Contents, Row, StoreUnavailable
from counterturn_server.stores.redis import RedisStore, key_of
from counterturn_server.stores.redis_connection import Endpoint
from counterturn_server.stores.redis_durability import Settings
from counterturn_server.stores.redis_replicas import Replicas
from counterturn_server.stores.redis_roster import Replication, Roster
from counterturn_server.stores.redis_topology import Layout, Primary, newest
from tests.support.processes import PATIENCE, eventually
from tests.support.replication import Replicated, Sentineled, cut_off

FIRST = Append("mill", Row(1, "hash1", b"one", b"header"), None, "gm:1", b"taken", {"keys": b"k"})
SECOND = Append("mill", Row(2, "hash2", b"two"), "hash1", "gm:2", b"taken", {"keys": b"l"})


async def once_it_works(call):
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(StoreUnavailable):
                return await call()
            await asyncio.sleep(0.05)


async def test_no_call_of_any_node_answers_while_one_of_two_replicas_lacks_what_it_would_tell(tmp_path):
    calls = [
        lambda store: store.append(SECOND),
        lambda store: store.rows("mill", 1, 10),
        lambda store: store.result("mill", "gm:2"),
        lambda store: store.get("mill", "keys"),
        lambda store: store.put("mill", "picture", b"webp"),
        lambda store: store.every("keys"),
        lambda store: store.contents("mill"),
        lambda store: store.replace("barn", Contents([FIRST.row], {"gm:1": b"taken"}, {}), None),
        lambda store: store.drop("barn"),
        lambda store: store.ping(),
    ]
    with Replicated(tmp_path, 2) as redis:
        primary, behind, _ = redis.members
        async with aclosing(RedisStore(redis.url)) as writer, aclosing(RedisStore(redis.url)) as newcomer:
            await writer.append(FIRST)
            cut_off(primary, behind)
            for store in (writer, newcomer):
                for call in calls:
                    with pytest.raises(StoreUnavailable, match="cannot reach a replica"):
                        await call(store)
            assert primary.ask("XLEN", key_of("mill", "log")) == 2

            behind.thaw()
            assert await once_it_works(lambda: newcomer.rows("mill", 1, 10)) == [FIRST.row, SECOND.row]
            assert behind.ask("XLEN", key_of("mill", "log")) == 2


async def test_an_old_primary_that_restarts_is_not_taken_for_a_redis_that_stands_alone(tmp_path):
    with Replicated(tmp_path, 1) as redis:
        old, new = redis.members
        async with aclosing(RedisStore(old.url)) as store:
            await store.append(FIRST)
        old.kill()
        new.ask("REPLICAOF", "NO", "ONE")
        old.start()
        async with aclosing(RedisStore(old.url)) as misled, aclosing(RedisStore(new.url)) as store:
            with pytest.raises(StoreUnavailable, match="cannot reach a replica"):
                await misled.append(SECOND)
            assert await store.append(SECOND)

            await misled.reindex()  # As a copy that was put back is told.
            assert await misled.get("mill", "keys")


@pytest.mark.parametrize("least", [0, 1])
async def test_a_replica_that_is_long_away_is_done_without_unless_redis_forbids_that(tmp_path, least):
    with Replicated(tmp_path, 1) as redis:
        primary, replica = redis.members
        async with aclosing(RedisStore(redis.url)) as store:
            await store.check_durability()
            await store.append(FIRST)
            primary.ask("CONFIG", "SET", "min-replicas-to-write", least)
            replica.kill()
            with pytest.raises(StoreUnavailable):
                await store.append(SECOND)

            primary.ask("CONFIG", "SET", "repl-timeout", 1)
            if least:
                with pytest.raises(StoreUnavailable, match="NOREPLICAS"):
                    await store.ping()
            else:
                await store.check_durability()
                await once_it_works(store.ping)
                assert await store.rows("mill", 2, 1) == [SECOND.row]


async def test_only_a_replica_that_can_be_promoted_is_waited_for_and_no_other_stands_in_for_it(tmp_path):
    with Sentineled(tmp_path, 2, sentinels=1) as redis:
        _, promotable, spare = redis.members
        spare.ask("CONFIG", "SET", "replica-priority", 0)
        await eventually(lambda: any(one["slave-priority"] == 0 for one in redis.sentinels[0].replicas()))
        async with aclosing(RedisStore(redis.url, timeout=1)) as store:
            spare.freeze()
            await once_it_works(lambda: store.append(FIRST))
            spare.thaw()
            promotable.freeze()
            with pytest.raises(StoreUnavailable):
                await store.append(SECOND)


async def test_a_table_can_be_read_and_deleted_while_a_redis_with_replicas_is_full(tmp_path):
    with Replicated(tmp_path, 1) as redis:
        async with aclosing(RedisStore(redis.url)) as store:
            await store.append(FIRST)
            redis.members[0].ask("CONFIG", "SET", "maxmemory", 1)
            with pytest.raises(StoreUnavailable, match="maxmemory"):
                await store.ping()
            assert await store.rows("mill", 1, 10) == [FIRST.row]
            await store.drop("mill")


async def test_a_redis_with_no_replicas_is_sent_one_command_for_each_call(own_redis):
    async with aclosing(RedisStore(own_redis.url)) as store:
        await store.append(FIRST)
        own_redis.ask("CONFIG", "RESETSTAT")
        await store.append(SECOND)
        await store.get("mill", "keys")
    sent = {name.removeprefix("cmdstat_") for name in own_redis.ask("INFO", "commandstats")}
    assert {"evalsha", "hget"} <= sent
    assert not sent & {"wait", "info", "pexpire", "get", "time"}


def seen(*in_reach, history="one", links=0, **more):
    return Replication(history, tuple((address, 0) for address in in_reach), links=links, **more)


def promoted(*in_reach, **more):
    return seen(*in_reach, history="two", inherited="one", **more)


@pytest.mark.parametrize(
    ("sightings", "needed"),
    [
        pytest.param([seen("a", "b", "c", links=1)], 3, id="a new one is waited for"),
        pytest.param([seen("a", "b", joining=("c",), links=1)], 2, id="once it has its copy"),
        pytest.param([seen("a", "b", joining=("c",), links=1), seen("a", "b", links=1)], 3, id="or may have"),
        pytest.param([seen("a", joining=("b",), links=1)], 2, id="an old one is waited for while it gets a copy"),
        pytest.param([seen("a")] * 2, 2, id="one that goes is missed"),
        pytest.param([seen("a")] * 3, 1, id="until its grace is over"),
        pytest.param([seen("a"), seen("a", "c", links=1)], 2, id="it may come back at another address"),
        pytest.param([seen("a"), seen("a"), seen()], 2, id="a second gets its own grace"),
        pytest.param([seen("a"), seen("a"), seen(history="two")], 2, id="and so does each after a restart"),
        pytest.param([*[seen("a")] * 3, seen("a", links=1)], 2, id="one that was struck off comes and goes unseen"),
        pytest.param([promoted()], 1, id="one is promoted"),
        pytest.param([promoted(), promoted("b", links=1)], 1, id="and the other follows it"),
        pytest.param([promoted("b"), promoted("b", links=1)], 2, id="the old primary comes and goes unseen"),
        pytest.param([promoted("b"), promoted("old", links=1)], 2, id="or comes as another goes"),
        pytest.param([promoted("b"), promoted("b", others=("copy:0",), links=1)], 1, id="a copy is not taken for it"),
    ],
)
def test_the_roster_follows_the_replicas(sightings, needed):
    """It begins with two replicas. Each sighting is 40 s after the last, and the grace is 60 s."""
    roster = Roster("one", 0)
    for i, sighting in enumerate([seen("a", "b"), *sightings]):
        roster = roster.updated(sighting, 0, set(), now=40 * i, grace=60)
    assert roster.needed(sightings[-1]) == needed


def test_the_roster_heeds_what_sentinel_or_the_cluster_says():
    roster = Roster("one", 2, ("a", "b"))
    assert roster.updated(seen("a"), 0, {"b"}, now=0, grace=60).size == 1
    assert roster.updated(promoted("b"), 2, set(), now=0, grace=60).size == 2


async def test_an_old_primary_that_came_back_and_was_cut_off_between_two_calls_is_waited_for(tmp_path):
    with Replicated(tmp_path, 1) as redis:
        old, new = redis.members
        async with aclosing(RedisStore(old.url)) as store:
            await store.append(FIRST)
        new.ask("REPLICAOF", "NO", "ONE")
        async with aclosing(RedisStore(new.url)) as store:
            await store.ping()
            redis.follow(new)
            cut_off(new, old)
            with pytest.raises(StoreUnavailable, match="cannot reach a replica"):
                await store.append(SECOND)


@pytest.mark.parametrize(
    ("where", "settings", "seconds"),
    [
        ({}, {}, 60),
        ({"down_after_seconds": 30}, {}, 300),
        ({"clustered": True}, {}, 160),
        ({"clustered": True}, {"cluster-node-timeout": "2000"}, 30),
        ({"clustered": True}, {"cluster-replica-validity-factor": "0"}, math.inf),
    ],
)
def test_a_replicas_grace_follows_from_the_settings(where, settings, seconds):
    replicas = Replicas(Primary(Endpoint({}, 1), **where), lax=False)
    replicas.settings = Settings("here", settings, hidden=False, empty=True)
    assert replicas.grace_seconds == seconds


async def test_the_newest_account_of_the_primaries_is_believed_and_one_that_hangs_is_not_waited_for():
    async def tells(epoch, turns):
        for _ in range(turns):
            await asyncio.sleep(0)
        return Layout((), epoch)

    async def is_down():
        raise StoreUnavailable

    assert (await newest([is_down(), tells(1, 0), tells(2, 9), asyncio.Event().wait()])).epoch == 2
    with pytest.raises(StoreUnavailable):
        await newest([is_down(), is_down()])
