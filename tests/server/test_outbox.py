"""How messages reach a transport, and wait for it."""

import asyncio

from counterturn_projections.wire.messages import Pong
from counterturn_server.broadcast.framing import encoded
from counterturn_server.broadcast.outbox import CloseCode
from tests.support.reader import Reader


def ids(reader):
    return "".join(message["id"] for message in reader.messages)


def post(reader, ids):
    for id in ids:
        assert reader.outbox.post(encoded(Pong(id)))


async def test_what_a_request_brings_about_goes_in_one_write_with_its_reply():
    reader = Reader()
    reader.outbox.answering = True
    post(reader, "ab")
    assert reader.outbox.reply(Pong("r")) is None
    post(reader, "c")
    await asyncio.sleep(0)
    assert (ids(reader), len(reader.written)) == ("abrc", 2)


async def test_news_does_not_wait_for_a_reply_that_is_slow():
    reader = Reader()
    reader.outbox.answering = True
    post(reader, "ab")
    await asyncio.sleep(0)
    assert ids(reader) == "ab"


async def test_a_slow_reader_gets_all_in_order_and_no_faster_than_it_reads():
    reader = Reader()
    reader.room = 1
    post(reader, "abc")
    replied = reader.outbox.reply(Pong("r"))
    post(reader, "d")

    reader.room = 2
    reader.outbox.resume()
    assert (ids(reader), replied.done()) == ("abc", False)
    reader.outbox.resume()
    assert (ids(reader), replied.done()) == ("abcrd", True)


async def test_closing_sends_what_waits_and_nothing_after():
    reader = Reader()
    reader.outbox.pause()
    post(reader, "a")
    replied = reader.outbox.reply(Pong("r"))

    reader.outbox.close(CloseCode.FORBIDDEN, encoded(Pong("z")))
    reader.outbox.resume()
    post(reader, "b")
    reader.outbox.close(CloseCode.RESTART)

    assert (ids(reader), reader.close_code, replied.done()) == ("arz", CloseCode.FORBIDDEN, True)
    assert reader.outbox.reply(Pong("s")) is None
