"""What a `Connection` takes over from uvicorn's protocol class, and what it leaves to it."""

import json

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
