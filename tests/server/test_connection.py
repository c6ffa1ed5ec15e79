"""What a `Connection` takes over from uvicorn's protocol class, and what it leaves to it."""

import asyncio
import json
import socket

import pytest
import uvicorn
from uvicorn.server import ServerState
from websockets.client import ClientProtocol
from websockets.uri import parse_uri

from counterturn_server.broadcast.outbox import framed
from counterturn_server.web.connection import Connection

PING = json.dumps({"type": "ping", "id": "p"})


async def test_a_message_may_come_in_fragments_and_a_ping_is_answered(duel):
    raw = await duel.raw(duel.hosted.secret)
    await raw.socket.send([PING[:9], PING[9:]])
    assert (await raw.next())["type"] == "pong"
    await (await raw.socket.ping())


async def test_requests_that_are_sent_all_at_once_are_answered_in_order(duel):
    raw = await duel.raw(duel.hosted.secret)
    for _ in range(2):  # Reading has stopped, and must go on again.
        for n in range(200):
            await raw.send({"type": "ping", "id": f"p{n}"})
        assert [(await raw.next())["id"] for _ in range(200)] == [f"p{n}" for n in range(200)]


async def test_text_that_is_not_utf_8_closes_the_socket_and_logs_no_error(duel):
    raw = await duel.raw(duel.hosted.secret)
    await raw.socket.send(b"\xff", text=True)
    assert await raw.close_code() == 1007


@pytest.mark.parametrize("half_closed", [False, True])
async def test_a_peer_that_is_gone_is_let_go_though_a_little_is_still_unsent(half_closed):
    """Too little to pause the writing, which would have it dropped for not reading."""
    backed_up, over = asyncio.Event(), asyncio.Event()

    async def converse(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        while not transport.get_write_buffer_size():
            connection.outbox.post(framed(b"x" * 1000))
        backed_up.set()
        await connection.next()
        over.set()

    config = uvicorn.Config(converse, ws_ping_interval=0.05, ws_ping_timeout=0.05, log_config=None)
    connection = Connection(config, ServerState(), {})
    connection.close_timeout = 0.05
    ours, theirs = socket.socketpair()
    transport, _ = await asyncio.get_running_loop().connect_accepted_socket(lambda: connection, ours)
    with theirs:
        theirs.sendall(ClientProtocol(parse_uri("ws://localhost/ws")).connect().serialize())
        await backed_up.wait()
        if half_closed:
            theirs.shutdown(socket.SHUT_WR)
        await asyncio.wait_for(over.wait(), 5)
    assert not connection.connections
