"""Who lost a seat has lost it: by socket, by HTTP, on another node, after a restart and in the next encounter."""

import secrets

import httpx
import pytest

from counterturn_client import Client, Lobby, Refused, ServerError
from counterturn_domain.engine.commands.seat_changes import MOST_DEVICES
from counterturn_projections.wire.lobby import Source, Wish
from counterturn_server.audit.verifying import verify
from tests.support.processes import Server
from tests.support.served_table import ATTACK, DUEL, END_TURN, PARRY, chat, take


def wish(**what):
    return Wish(secrets.token_hex(16), **what)


async def opens(served_table, secret, server=None):
    """Whether a secret opens a seat. A socket and an HTTP request must agree."""
    url = (server or served_table.server).url
    async with httpx.AsyncClient(trust_env=False, headers={"Authorization": f"Bearer {secret}"}) as http:
        statuses = {
            (await http.get(f"{url}/api/tables/{served_table.id}/{part}")).status_code for part in ("seat", "outline")
        }
    try:
        async with Client(url, served_table.id, secret):
            assert statuses == {200}
            return True
    except Refused:
        assert statuses == {401}
        return False


async def is_thrown_out(raw):
    while (message := await raw.next())["type"] != "refusal":
        pass
    return (message["fault"], await raw.close_code()) == ("forbidden", 1008)


def devices(served_table, seat):
    return next(one.devices for one in served_table.gm.view.seats if one.id == seat)


@pytest.fixture
async def door(duel):
    return await duel.enter_async_context(Lobby(duel.server.url, (await duel.gm.open_invitation()).secret))


async def answer(served_table, granted=True, **how):
    await served_table.gm.reach((await served_table.entries())[-1]["n"])
    [claim] = served_table.gm.view.claims
    await take(served_table.gm, "gm", {"do": "answer_claim", "claim": claim.id, "granted": granted, **how})
    return claim


@pytest.mark.parametrize("add", [False, True])
async def test_a_seat_taken_back_leaves_the_old_phone_unless_the_gm_adds_the_new_one(duel, door, add):
    old = await duel.gm.invite("ada")
    asked = wish(seat=old.seat, name="Sam", device="Safari on iPhone")
    await door.sit_down(duel.id, asked)
    claim = await answer(duel, add=add)

    assert (claim.wants, claim.by) == ("ada", "Sam, Safari on iPhone")
    assert await opens(duel, (await door.sit_down(duel.id, asked)).secret)
    assert await opens(duel, old.secret) == add
    assert [one.name for one in devices(duel, old.seat)] == ["Link"] * add + ["Sam, Safari on iPhone"]
    assert verify(await duel.lobby.log(duel.id)).decided == duel.gm.head.n


async def test_a_new_link_throws_the_old_one_out_at_once_and_shows_it_nothing_more(duel):
    old = await duel.gm.invite("ada")
    phone = await duel.raw(old.secret)
    new = await duel.gm.invite(seat=old.seat)
    assert await is_thrown_out(phone)
    assert len(phone.heard) == 3  # The snapshot, the offer and the refusal.
    assert [await opens(duel, link.secret) for link in (old, new)] == [False, True]


async def test_one_device_is_signed_out_on_every_node_and_for_good(own_server, store_flags, served_table):
    await served_table.begin(own_server)
    first = await served_table.gm.invite("ada")
    second = await served_table.gm.invite(seat=first.seat, add=True)
    with Server(own_server.folder, *store_flags) as other:
        phone = await served_table.raw(first.secret, other)
        await take(
            served_table.gm,
            "gm",
            {"do": "sign_out", "seat": first.seat, "device": devices(served_table, first.seat)[0].id},
        )
        assert not await opens(served_table, first.secret, other)
        assert await is_thrown_out(phone)
    await take(served_table.gm, "gm", {"do": "undo", "entry": 2})
    await take(served_table.gm, "gm", {"do": "end_encounter"})
    await served_table.lobby.next_encounter(served_table.id, Source(text=DUEL))
    own_server.restart()
    assert [await opens(served_table, link.secret) for link in (first, second)] == [False, True]


async def test_the_gm_sees_which_devices_are_open_and_names_them(duel):
    link = await duel.gm.invite("ada")
    [device] = devices(duel, link.seat)
    phone = await duel.raw(link.secret, browser="Chrome on Android")
    gm = await duel.raw(duel.hosted.secret, asides=True)
    presence = await gm.next()
    assert {"seat": link.seat, "device": device.id, "browser": "Chrome on Android"} in presence["devices"]
    await take(duel.gm, "gm", {"do": "name_seat", "seat": link.seat, "device": device.id, "name": "Old tablet"})
    assert devices(duel, link.seat)[0].name == "Old tablet"
    assert [message["type"] for message in await phone.unread()] == ["update"]
    assert device.id not in "".join(phone.heard)


async def test_a_character_that_is_moved_during_its_prompt_leaves_the_old_seat(duel):
    old, new = await duel.player("bram"), await duel.player("cora")
    await take(duel.gm, "ada", ATTACK)
    await take(duel.gm, "gm", {"do": "move_seat", "seat": new.seat.id, "combatants": ["bram"]})
    await duel.settle()
    assert (old.seat.role, old.offer.menus, "bram" in old.view.vitals) == ("spectator", (), False)
    assert (await old.act("bram", PARRY)).fault == "forbidden"
    await take(new, "bram", PARRY)


@pytest.mark.parametrize("share", [False, True])
async def test_a_second_seat_for_a_character_takes_it_unless_it_is_shared(duel, share):
    old = await duel.player("ada", "cora")
    await duel.gm.invite("ada", share=share)
    await duel.settle()
    assert (old.seat.combatants, old.seat.name) == ((("ada", "cora"), "ada & cora") if share else (("cora",), "cora"))


async def test_the_gm_signs_out_every_other_gm_device_and_what_looks_through_a_seat_with_it(duel):
    player = await duel.gm.invite("ada")
    laptop = await duel.lobby.reopen(duel.id)
    stray = await duel.gm.invite(seat="gm", add=True)
    sockets = [await duel.raw(stray.secret), await duel.raw(stray.secret, viewing=player.seat)]
    await take(await duel.sit(laptop.secret), "gm", {"do": "revoke", "seat": "gm"})
    assert [await is_thrown_out(raw) for raw in sockets] == [True, True]
    links = (duel.hosted, stray, laptop, player)
    assert [await opens(duel, link.secret) for link in links] == [False, False, True, True]
    async with Lobby(duel.server.url, stray.secret) as signed_out:
        with pytest.raises(ServerError, match="secret"):
            await signed_out.log(duel.id)
    verify(await duel.lobby.log(duel.id))


async def test_a_new_host_key_ends_the_gms_links_for_good_and_no_players(store_flags, tmp_path, served_table):
    with Server(tmp_path, *store_flags, host_key="the-old-key") as server:
        await served_table.begin(server)
        player, reopened = await served_table.gm.invite("ada"), await served_table.lobby.reopen(served_table.id)
    for key in ("the-new-key", "the-old-key"):
        with Server(tmp_path, *store_flags, host_key=key) as server:
            links = (served_table.hosted, reopened, player)
            assert [await opens(served_table, link.secret, server) for link in links] == [False, False, True]
            async with Lobby(server.url, key) as lobby:
                reopened = await lobby.reopen(served_table.id)
            assert await opens(served_table, reopened.secret, server)


async def test_a_seat_has_only_so_many_devices_and_the_host_always_gets_in(duel):
    link = await duel.gm.invite("ada")
    for _ in range(MOST_DEVICES - 1):
        await duel.gm.invite(seat=link.seat, add=True)
    with pytest.raises(Refused, match="20 devices"):
        await duel.gm.invite(seat=link.seat, add=True)
    reopened = [await duel.lobby.reopen(duel.id) for _ in range(MOST_DEVICES + 1)]
    assert [await opens(duel, reopened[n].secret) for n in (0, 1, -1)] == [False, True, True]


@pytest.mark.parametrize("combatants", [("ada",), ()])
async def test_a_revoked_guest_who_scans_again_has_to_ask(duel, door, combatants):
    first = wish(combatants=combatants)
    seat = (await duel.raw((await door.sit_down(duel.id, first)).secret)).snapshot["seat"]
    await take(duel.gm, "gm", {"do": "revoke", "seat": seat["id"]})
    with pytest.raises(ServerError, match="not at this table"):
        await door.sit_down(duel.id, first)

    await duel.gm.open_invitation()  # The GM shows the code once more.
    again = wish(combatants=combatants, name="Sam", device="Firefox")
    assert (await door.sit_down(duel.id, again)).secret is None
    assert (await answer(duel)).by == "Sam, Firefox"
    assert (await duel.sit((await door.sit_down(duel.id, again)).secret)).seat.combatants == combatants


async def test_a_character_that_the_gm_took_from_a_player_is_not_theirs_for_scanning_again(duel, door):
    player = await duel.sit((await door.sit_down(duel.id, wish(combatants=("ada",)))).secret)
    await take(duel.gm, "gm", {"do": "move_seat", "seat": player.seat.id})
    assert (await door.sit_down(duel.id, wish(combatants=("ada",)))).secret is None


async def test_a_guest_who_was_let_in_gets_the_seat_though_the_invitation_has_closed(duel, door):
    asked = wish(seat=(await duel.gm.invite("ada")).seat)
    await door.sit_down(duel.id, asked)
    await answer(duel)
    await take(duel.gm, "gm", {"do": "close_invitation"})
    first, again = [(await door.sit_down(duel.id, asked)).secret for _ in range(2)]
    assert first == again
    await take(await duel.sit(first), "ada", END_TURN)

    await duel.gm.invite(seat=asked.seat)
    with pytest.raises(ServerError, match="closed"):
        await door.sit_down(duel.id, asked)


async def test_a_withdrawn_claim_leaves_the_gms_screen_unless_it_was_granted_first(duel, door):
    seat = (await duel.gm.invite("ada")).seat
    first, second = wish(seat=seat), wish(seat=seat)
    await door.sit_down(duel.id, first)
    assert (await door.sit_down(duel.id, Wish(first.ticket, withdraw=True))).secret is None
    code = (await door.sit_down(duel.id, second)).code
    assert (await answer(duel)).code == code
    assert await opens(duel, (await door.sit_down(duel.id, Wish(second.ticket, withdraw=True))).secret)


async def test_no_two_spectators_have_one_name_and_none_passes_for_somebody_else(duel, door):
    for name in ("", "", "Sam", " sam ", "GM", "the g.m.", "Ada", "Bram"):
        await door.sit_down(duel.id, wish(name=name))
    await duel.settle()
    names = [seat.name for seat in duel.gm.view.seats[1:]]
    assert names == ["Spectator 1", "Spectator 2", "Sam", "sam 2", "GM 2", "the g.m. 2", "Ada 2", "Bram"]


async def test_a_guest_who_plays_a_foe_chats_points_and_contests_under_their_own_name(server, served_table):
    await served_table.begin(server, DUEL.replace('id = "bram",', 'id = "bram", name = "Xyzzy", hidden = true,'))
    foe = await served_table.player("bram")
    party = await served_table.raw((await served_table.gm.invite("ada")).secret, asides=True)
    await take(foe, "", chat("boo"))
    await take(served_table.gm, "gm", {"do": "name_seat", "seat": foe.seat.id, "name": "Sam"})
    await (await served_table.raw((await served_table.gm.invite(seat=foe.seat.id, add=True)).secret)).ask(
        {"type": "point", "id": "p", "at": [1, 1]}
    )
    await take(foe, "", {"do": "contest", "entry": 2, "note": "Too soon"})
    await party.unread()
    heard = "".join(party.heard)
    assert all(words in heard for words in ("Guest 1: boo", '"by":"Sam","at"', "Sam contests"))
    assert "Xyzzy" not in heard


@pytest.mark.parametrize("viewing", [None, "gm"])
async def test_a_tv_with_the_gms_secret_gets_a_spectators_view_and_cannot_act(duel, viewing):
    tv = await duel.raw(duel.hosted.secret, tv=True, viewing=viewing)
    spectator = await duel.raw((await duel.gm.invite(role="spectator")).secret)
    assert tv.snapshot["view"] == spectator.snapshot["view"]
    act = {"type": "act", "id": "a", "by": "gm", "step": {"do": "pause"}, "commitment": "c", "nonce": "n"}
    assert (await tv.ask(act))[-1]["fault"] == "forbidden"


async def test_a_device_that_was_shown_lost_entries_has_the_dice_rekeyed_once(duel):
    secret, before = (await duel.gm.invite("ada")).secret, duel.gm.view.commitment
    for _ in range(3):
        assert (await duel.raw(secret, head={"n": 90, "hash": "0" * 64})).snapshot["diverged"]
    await duel.settle()
    assert duel.gm.view.commitment != before
    assert sum("Check the seats" in line.text for line in duel.gm.lines) == 1
