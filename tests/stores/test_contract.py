"""What every store promises."""

import asyncio
import secrets
from contextlib import AsyncExitStack, aclosing, asynccontextmanager

import pytest

from counterturn_server.stores.contract import Append, Appended, Contents, NodeMessage, Row
from counterturn_server.stores.redis import RedisStore
from counterturn_server.stores.sqlite import SqliteStore
from tests.support.cluster import SHARDS
from tests.support.processes import PATIENCE


@pytest.fixture(params=["sqlite", "redis", "redis?protocol=2", "cluster"])
async def connect(request, tmp_path):
    """Each call gives one more node's connection to the same store."""
    kind, _, options = request.param.partition("?")
    url = request.getfixturevalue(f"shared_{kind}").url if kind != "sqlite" else None
    async with AsyncExitStack() as opened:

        def connect():
            store = RedisStore(f"{url}?{options}") if url else SqliteStore(tmp_path / "tables.sqlite")
            opened.push_async_callback(store.aclose)
            return store

        yield connect


@pytest.fixture
def store(connect):
    return connect()


@pytest.fixture
def table():
    return secrets.token_hex(8)


def entry(table, n, *, after="", command=None, line=b"{}", header=None, **records):
    after = (f"hash{n - 1}" if n > 1 else None) if after == "" else after
    return Append(table, Row(n, f"hash{n}", line, header), after, command or f"gm:{n}", b"result%d" % n, records)


@pytest.fixture
def following(request):
    """What a store hears, once it listens to every shard."""
    shards = SHARDS if request.node.callspec.params["connect"] == "cluster" else 1

    @asynccontextmanager
    async def following(store):
        async with aclosing(store.subscribe()) as subscribe, asyncio.timeout(PATIENCE):
            assert [await anext(subscribe) for _ in range(shards)] == [None] * shards
            yield subscribe

    return following


async def test_rows_come_back_byte_for_byte(store, table):
    appends = [entry(table, 1, header=b'{"a": 1}', line="é\x00\r\n".encode() + b"\xff"), entry(table, 2)]
    for append in appends:
        assert await store.append(append)
    assert await store.rows(table, 1, 10) == [append.row for append in appends]


async def test_rows_are_read_from_any_number_a_page_at_a_time(store, table):
    for n in range(1, 13):
        await store.append(entry(table, n))
    assert [row.n for row in await store.rows(table, 9, 3)] == [9, 10, 11]
    assert await store.rows(table, 13, 3) == []


@pytest.mark.parametrize(
    "wrong",
    [
        pytest.param({"n": 2}, id="a number that is taken"),
        pytest.param({"n": 1}, id="a second beginning"),
        pytest.param({"n": 4, "after": "hash2"}, id="a gap"),
        pytest.param({"n": 3, "after": "another"}, id="another history"),
        pytest.param({"n": 3, "command": "gm:1"}, id="a command that was seen"),
    ],
)
async def test_an_append_that_is_turned_down_stores_nothing(store, table, wrong):
    await store.append(entry(table, 1))
    await store.append(entry(table, 2, keys=b"old"))

    assert not await store.append(entry(table, **{"command": "gm:new", **wrong}, keys=b"new"))

    assert [row.n for row in await store.rows(table, 1, 10)] == [1, 2]
    assert await store.get(table, "keys") == b"old"
    assert await store.result(table, "gm:new") is None
    assert await store.result(table, "gm:1") == b"result1"


async def test_a_table_begins_at_any_number_but_never_after_a_row_that_it_lacks(store, table):
    assert not await store.append(entry(table, 7))
    assert await store.append(entry(table, 7, after=None, label=b"imported"))
    assert not await store.append(entry(table, 1))
    assert [row.n for row in await store.rows(table, 1, 10)] == [7]
    assert b"imported" in await store.every("label")


async def test_of_racing_appends_exactly_one_is_stored(connect, table):
    nodes = [connect() for _ in range(3)]
    racing = [node.append(entry(table, 1, command=f"gm:{i}", line=b"%d" % i)) for i, node in enumerate(nodes * 4)]
    won = await asyncio.gather(*racing)
    assert won.count(True) == 1
    assert [row.line for row in await nodes[0].rows(table, 1, 10)] == [b"%d" % won.index(True)]


async def test_hundreds_of_tables_append_at_once_and_stay_apart(store, table):
    tables = [f"{table}-{i}" for i in range(300)]
    assert all(await asyncio.gather(*(store.append(entry(name, 1, line=name.encode())) for name in tables)))
    found = await asyncio.gather(*(store.rows(name, 1, 10) for name in tables))
    assert [row.line.decode() for (row,) in found] == tables


async def test_records_belong_to_their_table(store, table):
    await store.put(table, "secret:a", b"old")
    await store.put(table, "secret:a", b"new")
    assert await store.get(table, "secret:a") == b"new"
    assert await store.get(f"{table}-other", "secret:a") is None


async def test_every_lists_a_record_of_each_table_that_has_begun(store, table):
    await store.append(entry(f"{table}-a", 1, **{table: b"a"}))
    await store.append(entry(f"{table}-a", 2))
    await store.append(entry(f"{table}-b", 1, **{table: b"b"}))
    await store.put(f"{table}-never-begun", table, b"c")
    assert sorted(await store.every(table)) == [b"a", b"b"]


async def test_a_node_hears_of_anothers_append(connect, following, table):
    async with following(connect()) as subscribe:
        await connect().append(entry(table, 1))
        assert await anext(subscribe) == Appended(table, 1)


async def test_nodes_that_both_listen_hear_each_others_appends_and_of_no_other_table(connect, following, table):
    one, other = connect(), connect()
    await one.append(entry(f"{table}-quiet", 1))
    async with following(one) as ones, following(other) as others:
        for n, (node, subscribe) in enumerate([(one, others), (other, ones)] * 2, start=1):
            await node.append(entry(table, n))
            while (news := await anext(subscribe)) != Appended(table, n):
                assert news == Appended(table, n - 1)


async def test_a_node_hears_anothers_messages_in_order_but_none_from_before_it_listened(connect, following, table):
    speaker, messages = connect(), [NodeMessage(table, words) for words in (b"a b\x00\xff", b"", b"again", b"again")]
    await speaker.publish(NodeMessage(table, b"old"))
    async with following(connect()) as subscribe:
        for message in messages:
            await speaker.publish(message)
        assert [await anext(subscribe) for _ in messages] == messages


async def test_an_append_is_heard_of_after_the_latest_table_was_dropped(connect, following, table):
    writer, gone = connect(), f"{table}-gone"
    for n in (1, 2):
        await writer.append(entry(gone, n))
    async with following(connect()) as subscribe:
        await writer.drop(gone)
        await writer.append(entry(table, 1))
        assert await anext(subscribe) in (Appended(table, 1), None)


async def test_a_name_that_cannot_be_stored_fails_no_other_call(store, table):
    await store.put(table, "mark", b"kept")
    outcomes = await asyncio.gather(store.get(table, "\ud800"), store.get(table, "mark"), return_exceptions=True)
    assert isinstance(outcomes[0], UnicodeError)
    assert outcomes[1] == b"kept"


async def test_a_dropped_table_leaves_nothing_takes_no_late_append_and_spares_the_others(store, table):
    other = f"{table}x"
    for id in (table, other):
        assert await store.append(entry(id, 1, mark=id.encode()))
    await store.drop(table)
    assert not await store.append(entry(table, 2))
    assert await store.rows(table, 1, 9) == []
    assert [await store.get(table, "mark"), await store.result(table, "gm:1")] == [None, None]
    assert {table.encode(), other.encode()} & {*await store.every("mark")} == {other.encode()}


async def test_a_tables_contents_are_put_back_whole_unless_its_head_has_moved(store, table):
    assert await store.contents(table) == Contents([], {}, {})
    await store.append(entry(table, 1, header=b"header", listing=b"old"))
    await store.append(entry(table, 2))
    saved = await store.contents(table)
    await store.append(entry(table, 3, listing=b"new", link=b"later"))

    assert not await store.replace(table, saved, head="hash2")
    assert not await store.replace(table, saved, head=None)
    assert (await store.contents(table)).head == "hash3"
    assert await store.replace(table, saved, head="hash3")

    assert await store.rows(table, 1, 9) == [Row(1, "hash1", b"{}", b"header"), Row(2, "hash2", b"{}")]
    assert [await store.result(table, f"gm:{n}") for n in (1, 2, 3)] == [b"result1", b"result2", None]
    assert [await store.get(table, key) for key in ("listing", "link")] == [b"old", None]
    assert await store.append(entry(table, 3))


async def test_contents_that_are_put_back_make_a_table(store, table):
    await store.append(entry(table, 1, **{table: b"mine"}))
    saved = await store.contents(table)
    await store.drop(table)
    assert table not in await store.tables()
    assert await store.replace(table, saved, head=None)
    assert table in await store.tables()
    assert await store.every(table) == [b"mine"]
