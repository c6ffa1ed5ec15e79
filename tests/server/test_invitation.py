"""Guests seat themselves from the open invitation, or claim a seat back. The GM moves seats."""

import asyncio
import secrets

import msgspec
import pytest

from counterturn_client import Lobby, ServerError
from counterturn_projections.wire.lobby import Wish
from counterturn_server.audit.verifying import verify
from tests.support.served_table import END_TURN, take


def wish(**what):
    return Wish(secrets.token_hex(16), **what)


@pytest.fixture
async def door(duel):
    link = await duel.gm.open_invitation()
    assert link.url.endswith(f"/t/{duel.id}#join={link.secret}")
    door = await duel.enter_async_context(Lobby(duel.server.url, link.secret))
    door.secret = link.secret
    return door


async def test_a_guest_picks_a_free_character_and_plays_it(duel, door):
    assert [one.id for one in (await door.welcome(duel.id)).free] == ["ada", "cora"]
    ada = await duel.sit((await door.sit_down(duel.id, wish(combatants=("ada",)))).secret)
    await take(ada, "ada", END_TURN)
    assert [one.id for one in (await door.welcome(duel.id)).free] == ["cora"]
    assert not ada.view.inviting


async def test_of_two_guests_who_want_one_character_one_gets_it(duel, door):
    both = (door.sit_down(duel.id, wish(combatants=("ada",))) for _ in range(2))
    outcomes = await asyncio.gather(*both, return_exceptions=True)
    assert sorted(type(outcome).__name__ for outcome in outcomes) == ["Admission", "ServerError"]


async def test_a_wish_sent_again_makes_one_seat(duel, door):
    again = wish(combatants=("ada", "cora"))
    first, second = [await duel.sit((await door.sit_down(duel.id, again)).secret) for _ in range(2)]
    assert first.seat == second.seat
    assert again.ticket.encode() not in await duel.lobby.log(duel.id)


async def test_a_foe_is_neither_shown_nor_given_and_is_refused_like_nobody(duel, door):
    foe = await duel.player("bram")
    assert b"bram" not in msgspec.json.encode(await door.welcome(duel.id)).lower()
    for who in ("bram", "nobody"):
        with pytest.raises(ServerError, match="not free"):
            await door.sit_down(duel.id, wish(combatants=(who,)))
    for seat in (foe.seat.id, "gm"):
        with pytest.raises(ServerError, match="not at this table"):
            await door.sit_down(duel.id, wish(seat=seat))


async def test_the_invitation_is_no_seat_and_a_seat_is_no_invitation(duel, door):
    [refusal] = await (await duel.socket()).ask({"type": "hello", "table": duel.id, "secret": door.secret})
    assert refusal["fault"] == "forbidden"
    with pytest.raises(ServerError, match="secret"):
        await door.log(duel.id)
    async with Lobby(duel.server.url, (await duel.gm.invite("ada")).secret) as seated:
        with pytest.raises(ServerError, match="closed"):
            await seated.welcome(duel.id)


async def test_a_closed_invitation_stays_closed_when_another_opens(duel, door):
    await take(duel.gm, "gm", {"do": "close_invitation"})
    assert not duel.gm.view.inviting
    await duel.gm.open_invitation()
    with pytest.raises(ServerError, match="closed"):
        await door.sit_down(duel.id, wish())


async def test_a_seat_is_given_back_only_to_the_claim_that_the_gm_grants(duel, door):
    old = await duel.player("ada")
    honest, other = wish(seat=old.seat.id), wish(seat=old.seat.id)
    waiting = [await door.sit_down(duel.id, one) for one in (honest, other, honest)]
    await duel.settle()
    assert [one.secret for one in waiting] == [None] * 3
    assert [claim.code for claim in duel.gm.view.claims] == [one.code for one in waiting[:2]]
    assert old.view.claims == ()

    for claim, granted in zip(duel.gm.view.claims[::-1], (False, True), strict=True):
        step = {"do": "answer_claim", "claim": claim.id, "granted": granted}
        assert (await old.act("gm", step)).fault == "forbidden"
        await take(duel.gm, "gm", step)

    assert (await duel.sit((await door.sit_down(duel.id, honest)).secret)).seat == old.seat
    with pytest.raises(ServerError, match="not given"):
        await door.sit_down(duel.id, other)
    assert verify(await duel.lobby.log(duel.id)).decided == duel.gm.head.n


async def test_a_moved_seat_keeps_its_link_and_sees_as_its_new_side(duel):
    player = await duel.player("ada")
    await take(duel.gm, "gm", {"do": "move_seat", "seat": player.seat.id, "combatants": ["bram"]})
    await duel.settle()
    assert (player.seat.combatants, [*player.view.vitals]) == (("bram",), ["bram"])
    assert (await player.act("ada", END_TURN)).fault == "forbidden"
    await take(duel.gm, "gm", {"do": "move_seat", "seat": player.seat.id})
    await duel.settle()
    assert player.seat.role == "spectator"
    assert (await duel.gm.act("gm", {"do": "move_seat", "seat": "gm"})).fault == "rule"
    assert verify(await duel.lobby.log(duel.id)).decided == duel.gm.head.n


async def test_a_link_says_that_it_is_to_loopback(duel):
    assert (await duel.gm.open_invitation()).local
