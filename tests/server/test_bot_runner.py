"""The bot at a live table."""

import asyncio

import pytest

from counterturn_server.audit.verifying import verify
from counterturn_server.live.bot_runner import due
from tests.support.arena import arena
from tests.support.limited_server import with_limits
from tests.support.processes import Server
from tests.support.served_table import ATTACK, DUEL, END_TURN, take

FOES = {"do": "bot", "side": "foes"}
HURRIED = with_limits(PACE=0.05, AFTER_A_REWIND=0.05)


@pytest.fixture
def server(store_flags, tmp_path):
    """One whose bot does not wait for people to follow."""
    with Server(tmp_path / "server", *store_flags, program=HURRIED) as server:
        yield server
    assert server.errors == []


async def test_the_bot_answers_and_takes_its_turn_and_the_log_says_so(duel):
    ada = await duel.player("ada")
    await take(duel.gm, "gm", FOES)
    await take(duel.gm, "gm", {"do": "order", "side": "party", "prompt": "defense", "answer": "never"})
    await take(ada, "ada", ATTACK)
    await ada.until(lambda: ada.view.waiting is None)
    await ada.reach(ada.head.n)
    await take(ada, "ada", END_TURN)
    await ada.until(lambda: ada.view.turn == "cora")
    chosen = [entry["command"] for entry in await duel.entries() if entry["command"].get("bot")]
    assert {command["by"] for command in chosen} == {"bram"}
    assert {"attack", "end_turn"} <= {command["step"]["do"] for command in chosen}
    assert verify(await duel.lobby.log(duel.id)).undecided == {}
    assert "bot" not in " ".join(line.text for line in ada.lines)


async def test_on_two_nodes_each_step_is_taken_once(served_table, shared_redis, tmp_path):
    flags = ("--redis", shared_redis.url)
    with Server(tmp_path / "one", *flags) as one, Server(tmp_path / "other", *flags) as other:
        await served_table.begin(one, DUEL.replace('id = "ada",', 'id = "ada", orders = {defense = "never"},'))
        watcher = await served_table.spectator(other)
        await take(served_table.gm, "gm", FOES)
        await take(served_table.gm, "ada", END_TURN)
        await asyncio.gather(
            *(seat.until(lambda seat=seat: seat.view.turn == "cora") for seat in (served_table.gm, watcher))
        )
        steps = [
            entry["command"]["step"]["do"] for entry in await served_table.entries() if entry["command"].get("bot")
        ]
        assert steps == ["attack", "end_turn"]
        await served_table.aclose()
    assert one.errors == other.errors == []


def test_the_bot_is_due_only_for_its_own_and_not_in_a_pause_or_once_taken_back():
    fight = arena("A B")
    fight.gm.bot("bram")
    assert due(fight.table) is None
    fight.ada.end_turn()
    assert due(fight.table) == "bram"
    fight.gm.pause()
    assert due(fight.table) is None
    fight.gm.pause(paused=False)
    fight.gm.undo()
    fight.ada.end_turn()
    assert due(fight.table) == "bram"
    fight.gm.bot("bram", plays=False)
    assert due(fight.table) is None


def test_bots_alone_do_not_play_on_once_one_side_is_left():
    fight = arena("A B")
    fight.gm.bot(side="party")
    assert due(fight.table) == "ada"
    fight.gm.damage("bram", amount=99)
    assert due(fight.table) is None


async def test_for_a_player_who_is_away_it_spends_nothing_that_is_limited(served_table, server):
    hurt = 'id = "ada", belt = ["salve"], hp = {torso = 40},'
    await served_table.begin(
        server, DUEL.replace('id = "ada",', hurt).replace('id = "bram",', 'id = "bram", orders = {defense = "never"},')
    )
    await take(served_table.gm, "gm", {"do": "set", "target": "ada", "gauge": "hp.torso", "to": 3})
    await served_table.gm.invite("ada")
    await take(served_table.gm, "gm", {"do": "bot", "target": "ada"})
    await served_table.gm.until(lambda: served_table.gm.view.turn != "ada")
    assert "salve" in [gear.id for gear in served_table.gm.view.vitals["ada"].gear]
    await take(served_table.gm, "gm", {"do": "revoke", "seat": served_table.gm.view.seats[1].id})
    await take(served_table.gm, "gm", {"do": "rewind", "to": 5})
    await served_table.gm.until(lambda: "salve" not in [gear.id for gear in served_table.gm.view.vitals["ada"].gear])
