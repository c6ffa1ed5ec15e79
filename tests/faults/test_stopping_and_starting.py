"""Nothing holds a drain up or makes it log an error, and a node that starts waits for its store."""

import asyncio

import msgspec
import pytest

from tests.support.limited_server import with_limits
from tests.support.processes import PATIENCE, Server, eventually
from tests.support.served_table import chat, take

ENDLESS = 10 * PATIENCE


async def test_a_drain_does_not_wait_for_a_hello(start_node, served_table):
    node = start_node(program=with_limits(DRAIN_SECONDS=ENDLESS, HELLO_SECONDS=ENDLESS))
    silent = await served_table.socket(node)
    assert await asyncio.to_thread(node.terminate) == 0
    assert await silent.close_code() == 1012


async def test_a_drain_does_not_wait_for_a_peer_that_neither_reads_nor_answers_the_close(start_node, served_table):
    node = start_node(program=with_limits(DRAIN_SECONDS=ENDLESS, SEND_SECONDS=ENDLESS, MESSAGES_AT_ONCE=10**6))
    gm = (await served_table.begin(node)).gm
    stalled = await served_table.stalled()
    while not node.metrics()["resynced_clients_total"]:
        for _ in range(100):
            await take(gm, "", chat("🎲" * 1000))

    assert await asyncio.to_thread(node.terminate) == 0
    stalled.socket.transport.abort()


async def test_a_drain_cuts_off_an_upload_that_never_ends(start_node):
    node = start_node(program=with_limits(DRAIN_SECONDS=0.1))
    reader, writer = await asyncio.open_connection("127.0.0.1", node.port)
    head = f"Host: x\r\nAuthorization: Bearer {node.host_key}\r\nContent-Length: 99\r\nExpect: 100-continue"
    writer.write(f"POST /api/tables HTTP/1.1\r\n{head}\r\n\r\n".encode())
    assert b" 100 " in await reader.readline()

    assert await asyncio.to_thread(node.terminate) == 0
    writer.close()


async def test_a_drain_cuts_off_a_command_a_join_and_a_request_that_wait_on_a_frozen_store(
    own_redis, start_node, served_table
):
    node = start_node("--redis", own_redis.url, program=with_limits(DRAIN_SECONDS=0.1))
    gm = (await served_table.begin(node)).gm
    acting, joining = await served_table.raw(served_table.hosted.secret), await served_table.socket()
    _, asking = await asyncio.open_connection("127.0.0.1", node.port)
    own_redis.freeze()
    await acting.send(msgspec.to_builtins(gm.compose("", chat("Anybody?"))))
    await joining.send({"type": "hello", "table": served_table.id, "secret": served_table.hosted.secret})
    asking.write(b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n")
    await asyncio.to_thread(node.metrics)  # By its answer, the node has read all three.

    assert await asyncio.to_thread(node.terminate) == 0
    assert await acting.close_code() == 1012
    assert await joining.close_code() in (1012, 1013)  # On a slow machine, the store's timeout comes first.
    asking.close()


async def test_a_command_goes_on_when_its_sender_hangs_up(own_redis, start_node, served_table):
    node = start_node("--redis", own_redis.url)
    gm = (await served_table.begin(node)).gm
    hasty = await served_table.raw(served_table.hosted.secret)
    own_redis.freeze()
    await hasty.send(msgspec.to_builtins(gm.compose("", chat("Goodbye."))))
    await hasty.socket.close()
    own_redis.thaw()

    await gm.reach(3)
    await eventually(lambda: node.metrics()["sockets"] == 1)


@pytest.mark.parametrize(("stop", "resume"), [("kill", "start"), ("freeze", "thaw")])
async def test_a_node_that_starts_while_its_store_is_away_waits_for_it(own_redis, tmp_path, stop, resume):
    getattr(own_redis, stop)()
    node = Server(tmp_path / "node", "--redis", own_redis.url, program=with_limits(STARTING_SECONDS=ENDLESS))
    starting = asyncio.create_task(asyncio.to_thread(node.start))
    try:
        await eventually(lambda: "waiting for the store" in node.output)
        getattr(own_redis, resume)()
        await starting
        assert node.open_table(example="toll-house")
    finally:
        node.kill()
