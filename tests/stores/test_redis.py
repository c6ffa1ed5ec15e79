"""What only a store across a network can get wrong."""

import asyncio
from contextlib import aclosing, closing

import pytest
from redis import Redis
from redis.asyncio.connection import parse_url
from redis.crc import key_slot

from counterturn_server.stores import redis_connection
from counterturn_server.stores.contract import Append, Appended, NodeMessage, Row, StoreUnavailable
from counterturn_server.stores.redis import TABLES, RedisStore, key_of
from counterturn_server.stores.redis_connection import Endpoint
from counterturn_server.stores.redis_shard import Shard
from counterturn_server.stores.redis_topology import Primary
from tests.support.processes import PATIENCE, eventually

FIRST = Append("mill", Row(1, "hash1", b"one", b"header"), None, "gm:1", b"taken", {"keys": b"k"})
SECOND = Append("mill", Row(2, "hash2", b"two"), "hash1", "gm:2", b"taken", {"keys": b"l"})


@pytest.fixture
async def store(own_redis):
    async with aclosing(RedisStore(own_redis.url)) as store:
        await store.append(FIRST)
        yield store


async def test_all_of_a_tables_keys_share_one_cluster_slot(store, own_redis):
    with Redis.from_url(own_redis.url) as redis:
        keys = set(redis.keys()) - {TABLES.encode()}
    assert len(keys) == 3
    assert len({key_slot(key) for key in keys}) == 1


async def test_what_was_acknowledged_outlives_a_killed_redis(store, own_redis):
    own_redis.kill()
    with pytest.raises(StoreUnavailable):
        await store.append(SECOND)
    own_redis.start()
    assert await store.append(SECOND)
    assert await store.rows("mill", 1, 10) == [FIRST.row, SECOND.row]


async def test_an_append_whose_reply_never_comes_is_unknown_and_is_not_doubled(store, own_redis):
    async with aclosing(RedisStore(own_redis.url, timeout=0.2)) as impatient:
        own_redis.freeze()
        with pytest.raises(StoreUnavailable):
            await impatient.append(SECOND)
        own_redis.thaw()
    await store.append(SECOND)
    assert await store.rows("mill", 1, 10) == [FIRST.row, SECOND.row]


async def test_a_script_that_cannot_finish_writes_nothing(store, own_redis):
    with Redis.from_url(own_redis.url) as redis:
        redis.set(key_of("mill", "records"), "not a hash")
    with pytest.raises(StoreUnavailable, match="WRONGTYPE"):
        await store.append(SECOND)
    assert await store.rows("mill", 1, 10) == [FIRST.row]


async def test_following_goes_on_after_a_restart_and_admits_the_gap(store, own_redis):
    async with aclosing(store.subscribe()) as subscribe, asyncio.timeout(PATIENCE):
        assert await anext(subscribe) is None
        own_redis.kill()
        assert await anext(subscribe) is None
        own_redis.start()
        assert await anext(subscribe) is None
        async with aclosing(RedisStore(own_redis.url)) as other:
            await other.append(SECOND)
        assert await anext(subscribe) == Appended("mill", 2)


async def test_a_node_that_listens_alone_is_not_told_of_its_own_appends(store):
    async with aclosing(store.subscribe()) as subscribe, asyncio.timeout(PATIENCE):
        assert await anext(subscribe) is None
        await store.append(SECOND)
        await store.publish(NodeMessage("mill", b"next"))
        assert await anext(subscribe) == NodeMessage("mill", b"next")


@pytest.mark.parametrize("impatience", [{"timeout": 1}, {}], ids=["timed out", "cancelled"])
async def test_a_node_hears_of_its_own_append_that_lands_after_it_gave_up(store, own_redis, impatience):
    """A relay holds the append back, as a network may."""
    held, released = asyncio.Event(), asyncio.Event()

    async def carry(source, sink):
        with closing(sink):
            while sent := await source.read(2**16):
                if SECOND.row.hash.encode() in sent:
                    held.set()
                    await released.wait()
                sink.write(sent)

    async def relay(from_node, to_node):
        from_redis, to_redis = await asyncio.open_connection("127.0.0.1", own_redis.port)
        await asyncio.gather(carry(from_node, to_redis), carry(from_redis, to_node), return_exceptions=True)

    async with await asyncio.start_server(relay, "127.0.0.1") as slow:
        node = RedisStore(f"redis://127.0.0.1:{slow.sockets[0].getsockname()[1]}", **impatience)
        async with aclosing(node), aclosing(node.subscribe()) as subscribe, asyncio.timeout(PATIENCE):
            assert await anext(subscribe) is None
            appending = asyncio.create_task(node.append(SECOND))
            await held.wait()
            if not impatience:
                appending.cancel()
            await asyncio.gather(appending, return_exceptions=True)
            assert await anext(subscribe) is None
            released.set()
            assert await anext(subscribe) == Appended("mill", 2)


async def test_appends_go_on_when_redis_forgets_its_scripts_or_hangs_up(store, own_redis):
    own_redis.ask("SCRIPT", "FLUSH")
    assert await asyncio.gather(store.append(SECOND), store.append(SECOND)) == [True, False]
    await asyncio.to_thread(own_redis.ask, "CLIENT", "KILL", "TYPE", "normal")
    assert await store.rows("mill", 1, 10) == [FIRST.row, SECOND.row]


async def test_a_burst_of_calls_is_answered_over_the_same_few_connections(store, own_redis):
    async def connections():
        return (await asyncio.to_thread(own_redis.ask, "INFO"))["total_connections_received"]

    before = await connections()
    await asyncio.gather(*(store.put("mill", str(i), b"%d" % i) for i in range(2000)))
    found = await asyncio.gather(*(store.get("mill", str(i)) for i in range(2000)))
    assert found == [b"%d" % i for i in range(2000)]
    assert await connections() <= before + 2  # The second for calls, and the asking itself.


async def test_a_call_that_is_slow_holds_up_no_later_one(own_redis):
    shard = Shard(Primary(Endpoint(dict(parse_url(own_redis.url)), PATIENCE)), lax=False)
    async with aclosing(shard):
        slow = shard.call("BLPOP", "queue", 0)
        await eventually(lambda: own_redis.ask("INFO")["blocked_clients"])
        assert await shard.call("RPUSH", "queue", "done") == 1
        assert await slow == [b"queue", b"done"]


@pytest.mark.parametrize("protocol", [2, 3])
async def test_a_quiet_subscription_is_kept(own_redis, monkeypatch, protocol):
    monkeypatch.setattr(redis_connection, "QUIET_SECONDS", 0.4)
    store = RedisStore(f"{own_redis.url}?protocol={protocol}")
    async with aclosing(store), aclosing(store.subscribe()) as subscribe:
        assert await anext(subscribe) is None
        await eventually(lambda: own_redis.ask("INFO", "commandstats").get("cmdstat_ping", {"calls": 0})["calls"] > 1)
        await store.publish(NodeMessage("mill", b"still here"))
        assert await anext(subscribe) == NodeMessage("mill", b"still here")


async def test_a_user_with_a_password_and_only_counterturns_keys_and_channels_is_enough(own_redis):
    own_redis.ask("ACL", "SETUSER", "club", "on", ">word", "~counterturn:*", "&counterturn:*", "+@all", "-pubsub")
    store = RedisStore(f"redis://club:word@127.0.0.1:{own_redis.port}/2")
    async with aclosing(store), aclosing(store.subscribe()) as subscribe:
        assert await anext(subscribe) is None
        assert await store.append(FIRST)
        assert await anext(subscribe) == Appended("mill", 1)


async def test_a_task_can_be_cancelled_at_any_moment_of_a_call(store):
    async def ask_until_told():
        while not told:
            await store.get("mill", "keys")

    for moment in range(40):
        told, asking = False, asyncio.create_task(ask_until_told())
        for _ in range(moment):
            await asyncio.sleep(0)
        told = asking.cancel()
        await asyncio.wait([asking])
        assert asking.cancelled()
