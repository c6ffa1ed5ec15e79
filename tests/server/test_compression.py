"""permessage-deflate: who gets it, what is shared, and what a client may send with it."""

import json
import tracemalloc
import zlib

import pytest
from websockets.extensions.permessage_deflate import ClientPerMessageDeflateFactory as Offering
from websockets.frames import Frame, Opcode

from counterturn_projections.wire.messages import Link, Pong
from counterturn_server.broadcast.framing import encoded
from counterturn_server.ops.limits import MESSAGE_BYTES
from counterturn_server.web.compression import inflated
from tests.support.served_table import chat, take

TERMS = "permessage-deflate; server_no_context_takeover; client_no_context_takeover"
WORDS = "Over the hills and far away. " * 30


async def joined(table, secret, **options):
    """A socket past its snapshot and offer, with all the bytes that it reads from then on."""
    raw = await table.socket(**options)
    await raw.send({"type": "hello", "table": table.id, "secret": secret})
    assert [(await raw.next())["type"] for _ in range(2)] == ["snapshot", "offer"]
    raw.wire, receive = bytearray(), raw.socket.protocol.receive_data
    raw.socket.protocol.receive_data = lambda data: (raw.wire.extend(data), receive(data))
    return raw


def deflated(text):
    packer = zlib.compressobj(wbits=-15)
    return (packer.compress(text) + packer.flush(zlib.Z_SYNC_FLUSH))[:-4]


def send_as_compressed(raw, data):
    first, *rest = Frame(Opcode.TEXT, data).serialize(mask=True)
    raw.socket.transport.write(bytes([first | 0x40, *rest]))


@pytest.mark.parametrize(
    ("offers", "terms"),
    [
        pytest.param([Offering(client_max_window_bits=True)], TERMS, id="as Chromium"),
        pytest.param([Offering(client_max_window_bits=None)], TERMS, id="as Firefox and Safari"),
        pytest.param([Offering(server_max_window_bits=10)], None, id="a small window"),
        pytest.param([Offering(server_max_window_bits=10), Offering()], TERMS, id="a small window, or any"),
        pytest.param(None, None, id="none"),
    ],
)
async def test_a_socket_compresses_only_on_terms_that_let_it_share_frames(duel, offers, terms):
    raw = await joined(duel, duel.hosted.secret, compression=None, extensions=offers)
    assert raw.socket.response.headers.get("Sec-WebSocket-Extensions") == terms


async def test_an_audience_gets_the_same_bytes_whenever_each_joined_and_a_plain_socket_the_same_text(duel):
    secret = (await duel.gm.invite(role="spectator")).secret
    early = await joined(duel, secret)
    await take(duel.gm, "", chat(WORDS))
    await early.next()
    early.wire.clear()
    late, plain = await joined(duel, secret), await joined(duel, secret, compression=None)

    await take(duel.gm, "", chat(WORDS))

    assert await early.next() == await late.next() == await plain.next()
    assert early.wire == late.wire
    assert WORDS.strip().encode() in plain.wire
    assert len(late.wire) < len(plain.wire) / 2


@pytest.mark.parametrize("message", [Pong("p"), Link("i", "ada", "secret", "http://host/#secret" * 50, False, ())])
def test_short_messages_and_links_are_not_compressed(message):
    assert encoded(message).deflated == encoded(message).plain


@pytest.mark.parametrize("compression", ["deflate", None])
async def test_the_limit_of_a_message_is_on_its_text(duel, compression):
    raw = await joined(duel, duel.hosted.secret, compression=compression)
    ping = json.dumps({"type": "ping", "id": "p"})
    [fits], [over] = await raw.ask(ping.ljust(MESSAGE_BYTES)), await raw.ask(ping.ljust(MESSAGE_BYTES + 1))
    assert (fits["type"], over["fault"], over["id"]) == ("pong", "too_large", "p")


async def test_a_message_that_would_inflate_past_the_hard_limit_is_refused_by_its_start(duel):
    raw = await joined(duel, duel.hosted.secret)
    send_as_compressed(raw, deflated(('{"type":"act","id":"a1","by":"' + "é" * 5_000_000).encode()))
    refusal = await raw.next()
    assert (refusal["fault"], refusal["id"]) == ("too_large", "a1")
    assert await raw.unread() == []


def test_no_more_is_inflated_than_the_limit():
    packed = deflated(bytes(20_000_000))
    tracemalloc.start()
    try:
        assert len(inflated(packed)) == MESSAGE_BYTES + 1
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(("compression", "code"), [("deflate", 1007), (None, 1002)])
async def test_what_cannot_be_inflated_closes_the_socket(duel, compression, code):
    raw = await joined(duel, duel.hosted.secret, compression=compression)
    send_as_compressed(raw, b"\xff\xff\xff")
    assert await raw.close_code() == code
