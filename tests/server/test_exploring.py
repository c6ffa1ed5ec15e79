"""Exploring at a served table, where several players send at once."""

import asyncio

from counterturn_projections.wire.messages import Refusal, Taken
from tests.support.served_table import take

ROLL = {"do": "roll", "notation": "d20"}


async def test_a_step_that_only_a_roll_came_before_is_sent_again_and_taken_once(duel):
    ada = await duel.player("ada")
    await take(duel.gm, "gm", {"do": "explore"})
    await duel.settle()
    late = ada.compose("ada", {"do": "end_turn"})
    await take(duel.gm, "gm", ROLL)
    await duel.settle()
    refusal = await ada.request(late)
    assert (refusal.fault, refusal.resend) == ("stale", True)

    ada.compose = lambda *_, **__: late
    assert isinstance(await ada.act("ada", late.step), Taken)
    (command,) = [entry["command"] for entry in await duel.entries() if entry["command"]["id"] == late.id]
    assert command["nonce"] != late.nonce


async def test_players_who_all_roll_at_once_are_all_taken(duel):
    players = {who: await duel.player(who) for who in ("ada", "bram")}
    await take(duel.gm, "gm", {"do": "explore"})
    await duel.settle()
    sending = [duel.gm.act("gm", ROLL), *(client.act(who, {"do": "end_turn"}) for who, client in players.items())]
    assert [type(reply) for reply in await asyncio.gather(*sending)] == [Taken] * 3


async def test_a_server_that_has_not_rolled_gets_no_second_nonce(duel):
    ada, sent = await duel.player("ada"), []

    async def refuse(act):
        sent.append(act)
        return Refusal(act.id, "stale", "Try again.", resend=True)

    ada.request = refuse
    await ada.act("ada", {"do": "end_turn"})
    assert len(sent) == 1
