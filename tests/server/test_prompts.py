"""The right person is asked, once, however many sockets there are and whatever they send."""

import asyncio

import msgspec
import pytest

from counterturn_projections.wire.messages import Refusal, Taken
from tests.support.served_table import ATTACK, END_TURN, PARRY, chat, take


def prompts(offer):
    return [(menu.by, menu.prompt) for menu in offer.menus if menu.prompt]


@pytest.mark.parametrize("attacker", ["owner", "gm"])
@pytest.mark.parametrize("defender", ["online", "offline"])
async def test_an_attack_brings_exactly_one_prompt_and_it_is_shown_again_on_joining(duel, attacker, defender):
    link = await duel.gm.invite("bram")
    sender = await duel.player("ada") if attacker == "owner" else duel.gm
    bram = await duel.raw(link.secret) if defender == "online" else None

    await take(sender, "ada", ATTACK)

    if bram:
        assert [message["type"] for message in await bram.unread()] == ["update", "offer"]
    assert prompts((await duel.sit(link.secret)).offer) == [("bram", "defense")]


async def test_only_the_owner_and_the_gm_may_answer(duel):
    ada, bram, spectator = await duel.player("ada"), await duel.player("bram"), await duel.spectator()
    await take(ada, "ada", ATTACK)
    await duel.settle()
    assert prompts(bram.offer) == prompts(duel.gm.offer) == [("bram", "defense")]

    before = await duel.entries()
    for other in (ada, spectator):
        assert prompts(other.offer) == []
        reply = await other.request(bram.compose("bram", PARRY))
        assert reply.fault == "forbidden"
    assert await duel.entries() == before
    await take(bram, "bram", PARRY)


async def test_one_socket_or_seven_make_the_same_events(server, served_table):
    async def events_with(sockets):
        await served_table.begin(server)
        link = await served_table.gm.invite("bram")
        for secret in [served_table.hosted.secret, link.secret, link.secret] * (sockets // 3):
            await served_table.sit(secret)
        await take(served_table.gm, "ada", ATTACK)
        await take(served_table.gm, "bram", PARRY, faces=(18, 2, 5))
        await served_table.settle()
        entries = await served_table.entries()
        return len(entries), [entry["events"] for entry in entries[-2:]], served_table.gm.view.vitals

    assert await events_with(sockets=7) == await events_with(sockets=1)


async def test_a_second_tap_does_not_end_a_second_turn(duel):
    gm = duel.gm
    taps = [gm.compose("ada", END_TURN), gm.compose("bram", END_TURN)]
    first, second = await asyncio.gather(*map(gm.request, taps))
    assert isinstance(first, Taken)
    assert second.fault == "stale"
    assert gm.view.turn == "bram"


async def test_an_answer_to_an_old_prompt_does_not_answer_the_new_one(duel):
    gm = duel.gm
    await take(gm, "ada", ATTACK)
    late = gm.compose("bram", {"do": "pass"})
    await take(gm, "bram", {"do": "pass"}, faces=(1, 1))
    await take(gm, "ada", ATTACK)

    reply = await gm.request(msgspec.structs.replace(late, commitment=gm.view.commitment))

    assert reply.fault == "stale"
    assert prompts(gm.offer) == [("bram", "defense")]


async def test_of_two_answers_at_once_one_is_taken_and_the_other_is_told(duel):
    bram = await duel.player("bram")
    await take(duel.gm, "ada", ATTACK)
    await duel.settle()
    answers = [client.request(client.compose("bram", PARRY)) for client in (bram, duel.gm)]
    assert {type(reply) for reply in await asyncio.gather(*answers)} == {Taken, Refusal}


async def test_every_one_of_many_commands_at_once_is_answered_with_its_own_entry(duel):
    people = [duel.gm, await duel.player("ada"), await duel.player("bram")]
    said = {f"line {i}": people[i % 3] for i in range(30)}
    replies = await asyncio.gather(*(take(client, "", chat(text)) for text, client in said.items()))
    logged = {entry["n"]: entry["command"]["step"].get("text") for entry in await duel.entries()}
    assert [logged[reply.entry] for reply in replies] == list(said)


async def test_the_update_and_the_offer_come_before_the_reply_and_an_unchanged_offer_is_not_sent(duel):
    gm = await duel.raw(duel.hosted.secret)
    for by, step, expected in [("ada", ATTACK, ["update", "offer", "taken"]), ("", chat("hm"), ["update", "taken"])]:
        messages = await gm.ask(msgspec.to_builtins(duel.gm.compose(by, step)))
        assert [message["type"] for message in messages] == expected
