"""What only a store across a network can get wrong."""

import asyncio
from contextlib import aclosing

import pytest
from redis import Redis
from redis.crc import key_slot

from counterturn_server.stores.contract import Append, Grown, Row, StoreAway
from counterturn_server.stores.redis import TABLES, RedisStore, key_of
from tests.support.processes import PATIENCE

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
    with pytest.raises(StoreAway):
        await store.append(SECOND)
    own_redis.start()
    assert await store.append(SECOND)
    assert await store.rows("mill", 1, 10) == [FIRST.row, SECOND.row]


async def test_an_append_whose_reply_never_comes_is_unknown_and_is_not_doubled(store, own_redis):
    async with aclosing(RedisStore(own_redis.url, timeout=0.2)) as impatient:
        own_redis.freeze()
        with pytest.raises(StoreAway):
            await impatient.append(SECOND)
        own_redis.thaw()
    await store.append(SECOND)
    assert await store.rows("mill", 1, 10) == [FIRST.row, SECOND.row]


async def test_a_script_that_cannot_finish_writes_nothing(store, own_redis):
    with Redis.from_url(own_redis.url) as redis:
        redis.set(key_of("mill", "records"), "not a hash")
    with pytest.raises(StoreAway, match="WRONGTYPE"):
        await store.append(SECOND)
    assert await store.rows("mill", 1, 10) == [FIRST.row]


async def test_following_goes_on_after_a_restart_and_admits_the_gap(store, own_redis):
    async with aclosing(store.growth()) as growth, asyncio.timeout(PATIENCE):
        assert await anext(growth) is None
        own_redis.kill()
        assert await anext(growth) is None
        own_redis.start()
        assert await anext(growth) is None
        await store.append(SECOND)
        assert await anext(growth) == Grown("mill", 2)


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
