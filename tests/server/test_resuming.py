"""Sockets are cut and servers are killed. Nothing is lost, and nothing happens twice."""

import asyncio
import shutil

import msgspec
import pytest

from counterturn_projections.wire.lobby import Source
from counterturn_projections.wire.messages import Invite
from tests.support.processes import Server
from tests.support.served_table import ATTACK, DUEL, END_TURN, PARRY, chat, take

CROSSING = """
title = "The crossing"
rules = "counter-actions"
map = '''
########
#......#
#......#
#......#
########
'''
weapons.sword = {damage = "1d8"}
combatants = [
  {id = "ada", side = "party", at = [3, 2], initiative = 20, main_hand = "sword", orders = {feint = "never"}},
  {id = "bram", side = "foes", at = [2, 2], initiative = 15, main_hand = "sword"},
  {id = "cora", side = "party", at = [1, 2], initiative = 10, main_hand = "sword"},
]
"""


async def test_killed_three_frames_deep_the_same_person_has_the_same_prompt(own_server, served_table):
    await served_table.begin(own_server, CROSSING)
    link = await served_table.gm.invite("cora")
    ada, cora = await served_table.player("ada"), await served_table.sit(link.secret)
    await take(ada, "ada", {"do": "move", "path": [[4, 2], [5, 2]]})
    await served_table.settle()
    await take(served_table.gm, "bram", {"do": "advantage_attack"})
    await served_table.settle()
    assert [(menu.by, menu.prompt) for menu in cora.offer.menus] == [("cora", "feint")]
    stack = (await served_table.entries())[-1]["events"][-1]["waiting"]["stack"]
    assert [frame["who"] for frame in stack] == ["cora", "bram", "ada"]
    before = cora.head, cora.view, cora.offer, cora.lines[:]
    answer = cora.compose("cora", {"do": "feint"})

    own_server.restart()

    again = await served_table.sit(link.secret)
    assert (again.head, again.view, again.offer, again.lines) == before
    assert (await cora.request(answer)).entry == before[0].n + 1
    await served_table.settle()
    assert ada.view.waiting is None
    assert ada.view.tokens["ada"].at == (5, 2)
    assert not cora.diverged


async def test_a_command_sent_again_after_a_restart_gets_its_first_result(own_server, served_table):
    gm = (await served_table.begin(own_server)).gm
    refused = gm.compose("ada", ATTACK | {"target": "ada"})
    taken = gm.compose("ada", END_TURN)
    said = gm.compose("", chat("once"))
    first = [await gm.request(command) for command in (refused, taken, said)]
    assert first[0].fault == "rule"
    log = await served_table.entries()

    own_server.restart()

    assert [await gm.request(command) for command in (refused, taken, said)] == first
    assert await served_table.entries() == log


async def test_a_command_id_belongs_to_its_seat(duel):
    ada = await duel.player("ada")
    said = duel.gm.compose("", chat("hello"))
    assert (await ada.request(said)).entry + 1 == (await duel.gm.request(said)).entry


async def test_an_invitation_sent_again_makes_one_seat(duel):
    invite = Invite(id="once", combatants=("ada",))
    first, second = await duel.gm.request(invite), await duel.gm.request(invite)
    assert [(await duel.sit(link.secret)).seat.id for link in (first, second)] == [first.seat] * 2
    assert len(duel.gm.view.seats) == 2


@pytest.mark.parametrize("heard", range(4), ids=["at once", "after update", "after offer", "after reply"])
async def test_cut_at_any_point_a_resent_command_applies_once(duel, heard):
    link = await duel.gm.invite("ada")
    steady = await duel.sit(link.secret)
    attack = msgspec.to_builtins(steady.compose("ada", ATTACK))
    head = steady.head
    old = await duel.raw(link.secret)
    await old.send(attack)
    for _ in range(heard):
        await old.next()
    old.socket.transport.abort()

    new = await duel.raw(link.secret, head=msgspec.to_builtins(head))
    reply = (await new.ask(attack))[-1]

    assert reply == {"type": "taken", "id": attack["id"], "entry": head.n + 1}
    assert not new.snapshot["diverged"]
    await duel.settle()
    fresh = await duel.sit(link.secret)
    assert fresh.head.n == head.n + 1
    assert (steady.view, steady.offer, steady.lines) == (fresh.view, fresh.offer, fresh.lines)


async def test_an_old_socket_that_closes_late_takes_nothing_from_the_new_one(duel):
    link = await duel.gm.invite("bram")
    old = await duel.raw(link.secret)
    await take(duel.gm, "ada", ATTACK)
    new = await duel.sit(link.secret)
    await old.socket.close()

    await take(duel.gm, "", chat("still there?"))
    await new.reach(duel.gm.head.n)

    assert [menu.prompt for menu in new.offer.menus] == ["defense"]
    await take(new, "bram", PARRY)


@pytest.mark.parametrize("n", [-1, 0, 1, 2, 3, 10**30])
async def test_a_head_that_is_not_in_the_log_is_called_diverged(duel, n):
    raw = await duel.raw(duel.hosted.secret, head={"n": n, "hash": "0" * 64})
    assert raw.snapshot["diverged"]


async def test_a_server_put_back_to_a_backup_tells_its_clients(tmp_path, served_table):
    with Server(tmp_path / "server") as server:
        gm = (await served_table.begin(server)).gm
        shutil.copytree(server.folder / "kept", tmp_path / "backup")
        await take(gm, "ada", END_TURN)
        server.kill()
        shutil.rmtree(server.folder / "kept")
        shutil.copytree(tmp_path / "backup", server.folder / "kept")
        server.start()
        await gm.until(lambda: gm.diverged)
        assert gm.view.turn == "ada"


async def test_the_next_encounter_keeps_seats_and_command_ids_and_names_the_last_hash(own_server, served_table):
    gm = (await served_table.begin(own_server)).gm
    ada = await served_table.player("ada")
    said = ada.compose("", chat("once"))
    first = await ada.request(said)
    await served_table.settle()
    await take(gm, "gm", {"do": "end_encounter"})
    last = gm.head

    listed = await served_table.lobby.next_encounter(
        served_table.id, Source(text=DUEL.replace("The duel", "The rematch"))
    )
    await ada.until(lambda: ada.view.title == "The rematch")
    own_server.restart()

    assert listed.title == "The rematch"
    assert await ada.request(said) == first
    header, opening = map(msgspec.json.decode, (await served_table.lobby.log(served_table.id)).splitlines())
    assert (header["previous"], header["first"], opening["n"]) == (last.hash, last.n + 1, last.n + 1)
    await served_table.settle()
    await take(gm, "gm", {"do": "start"})
    await served_table.settle()
    await take(ada, "ada", END_TURN)


async def test_two_next_encounters_at_once_make_one(duel):
    await take(duel.gm, "gm", {"do": "end_encounter"})
    asked = [duel.lobby.next_encounter(duel.id, Source(text=DUEL)) for _ in range(2)]
    answers = await asyncio.gather(*asked, return_exceptions=True)
    assert sorted(type(answer).__name__ for answer in answers) == ["Listed", "ServerError"]


async def test_patches_add_up_to_what_a_fresh_join_is_shown_across_a_rewind(duel):
    people = [duel.gm, await duel.player("ada"), await duel.player("bram"), await duel.spectator()]
    await take(duel.gm, "ada", ATTACK)
    await take(duel.gm, "bram", PARRY, faces=(18, 2, 5))
    await take(duel.gm, "gm", {"do": "undo"})
    await take(duel.gm, "bram", {"do": "dodge", "to": [4, 2]})
    for steady in people:
        fresh = await duel.sit((await duel.gm.invite(seat=steady.seat.id, add=True)).secret)
        await duel.settle()
        assert (steady.view, steady.offer, steady.lines) == (fresh.view, fresh.offer, fresh.lines)
