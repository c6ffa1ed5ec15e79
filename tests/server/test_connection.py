"""A socket's handshake, frames, pings and close."""

import asyncio
import json
import socket
from contextlib import asynccontextmanager

import pytest
from websockets.asyncio.client import connect
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Opcode
from websockets.uri import parse_uri

from counterturn_server.broadcast.framing import framed
from counterturn_server.web import connection as module
from counterturn_server.web.connection import Connection
from tests.support.processes import PATIENCE

URL = "ws://localhost/ws"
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


async def test_no_other_path_has_a_socket(duel):
    with pytest.raises(InvalidStatus, match="403"):
        await connect(duel.server.url.replace("http", "ws") + "/healthz", proxy=None)


async def test_a_handshake_that_lacks_its_key_is_a_bad_request(duel):
    reader, writer = await asyncio.open_connection("127.0.0.1", duel.server.port)
    writer.write(b"GET /ws HTTP/1.1\r\nHost: here\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
    assert (await reader.read()).startswith(b"HTTP/1.1 400")
    writer.close()


@asynccontextmanager
async def served(converse):
    """The far end of a connection that `converse` is given. Afterwards, the connection must come to its end."""

    async def app(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        await converse(scope["state"]["connection"])

    connections, tasks = set(), set()
    ours, theirs = socket.socketpair()
    await asyncio.get_running_loop().connect_accepted_socket(lambda: Connection(app, connections, tasks), ours)
    with theirs:
        theirs.setblocking(False)
        yield theirs
        async with asyncio.timeout(PATIENCE):
            while connections or tasks:  # noqa: ASYNC110
                await asyncio.sleep(0.01)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(module, "PING_SECONDS", 0.02)
    monkeypatch.setattr(module, "CLOSING_SECONDS", 0.02)


@pytest.mark.parametrize("half_closed", [False, True])
async def test_a_peer_that_is_gone_is_let_go_though_a_little_is_still_unsent(impatient, monkeypatch, half_closed):
    """Too little to pause the writing, which would have it dropped for not reading."""
    backed_up = asyncio.Event()
    if half_closed:
        monkeypatch.setattr(module, "PING_SECONDS", 10 * PATIENCE)

    async def converse(connection):
        while not connection.transport.get_write_buffer_size():
            connection.outbox.post(framed(b"x" * 1000))
        backed_up.set()
        await connection.next()

    async with served(converse) as theirs:
        theirs.sendall(ClientProtocol(parse_uri(URL)).connect().serialize())
        await backed_up.wait()
        if half_closed:
            theirs.shutdown(socket.SHUT_WR)


async def test_a_socket_is_pinged_for_as_long_as_it_answers(monkeypatch):
    due = []
    monkeypatch.setattr(Connection, "_after", lambda _, __, then: due.append(then))
    client, loop = ClientProtocol(parse_uri(URL)), asyncio.get_running_loop()

    async def heard():
        client.receive_data(await loop.sock_recv(theirs, 4096))
        return client.events_received()[0]

    async def echo(connection):
        while message := await connection.next():
            connection.outbox.post(framed(message))

    async with served(echo) as theirs:
        theirs.sendall(client.connect().serialize())
        await heard()
        for _ in range(3):
            due.pop()()
            assert (await heard()).opcode is Opcode.PING
            client.send_text(b"after the pong")
            theirs.sendall(b"".join(client.data_to_send()))
            assert (await heard()).data == b"after the pong"
        due.pop()()
        assert (await heard()).opcode is Opcode.PING
        due.pop()()
        assert (await heard()).opcode is Opcode.CLOSE
        assert client.close_rcvd.code == 1011


async def test_a_socket_whose_application_fails_is_told_to_resume():
    async def fail(_):
        raise RuntimeError

    async with served(fail) as theirs, connect(URL, sock=theirs.dup()) as client:
        with pytest.raises(ConnectionClosed, match="1011"):
            await client.recv()
