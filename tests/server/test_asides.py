"""What is never logged: who is online, pointing, and the GM's look through a seat."""

import msgspec

from tests.support.processes import Server
from tests.support.served_table import ATTACK, END_TURN, take


async def until(raw, kind, **fields):
    while (message := await raw.next())["type"] != kind or not fields.items() <= message.items():
        pass
    return message


async def test_a_seat_stays_online_with_its_prompt_when_its_old_socket_closes_late(duel):
    link = await duel.gm.invite("bram")
    gm = await duel.raw(duel.hosted.secret, asides=True)
    old = await duel.raw(link.secret)
    await until(gm, "presence", seats=sorted(["gm", link.seat]))
    await take(duel.gm, "ada", ATTACK)
    new = await duel.raw(link.secret, asides=True)
    await old.socket.close()

    assert new.offer["menus"][0]["prompt"] == "defense"
    assert await new.unread() == []
    assert "presence" not in [message["type"] for message in await gm.unread()]
    await new.socket.close()
    await until(gm, "presence", seats=["gm"])


async def test_pointing_reaches_all_who_asked_for_asides_and_is_not_logged(duel):
    link = await duel.gm.invite("ada")
    watcher, deaf = await duel.raw(duel.hosted.secret, asides=True), await duel.raw(link.secret)
    before = await duel.entries()
    assert [message["type"] for message in await deaf.ask({"type": "point", "id": "p", "at": [3, 1]})] == ["pong"]
    await until(watcher, "pointed", by="ada", at=[3, 1])
    assert (await deaf.ask({"type": "point", "id": "q", "at": [7, 1]}))[-1]["fault"] == "malformed"
    assert await duel.entries() == before


async def test_presence_pointing_and_deleting_reach_another_node(store_flags, tmp_path, served_table):
    flags = (*store_flags, "--data", tmp_path)
    with Server(tmp_path / "one", *flags) as one, Server(tmp_path / "other", *flags) as other:
        link = await (await served_table.begin(one)).gm.invite("ada")
        ada = await served_table.raw(link.secret, other)
        gm = await served_table.raw(served_table.hosted.secret, asides=True)
        await until(gm, "presence", seats=sorted(["gm", link.seat]))
        await ada.ask({"type": "point", "id": "p", "at": [1, 1]})
        await until(gm, "pointed", at=[1, 1])
        await served_table.lobby.delete(served_table.id)
        assert "deleted" in (await until(ada, "refusal"))["text"]


async def test_the_gm_looks_through_a_seat_without_acting_for_it_or_putting_it_online(duel):
    link = await duel.gm.invite("ada")
    looking = await duel.raw(duel.hosted.secret, viewing=link.seat)
    gm = await duel.raw(duel.hosted.secret, asides=True)
    assert (await until(gm, "presence"))["seats"] == ["gm"]
    ada = await duel.raw(link.secret)
    assert (looking.snapshot, looking.offer) == (ada.snapshot, ada.offer)
    [refusal] = await looking.ask(msgspec.to_builtins(duel.gm.compose("ada", END_TURN)))
    assert refusal["fault"] == "forbidden"


async def test_a_player_cannot_look_through_another_seat(duel):
    hello = {"type": "hello", "table": duel.id, "secret": (await duel.gm.invite("ada")).secret, "viewing": "gm"}
    [refusal] = await (await duel.socket()).ask(hello)
    assert refusal["fault"] == "forbidden"
