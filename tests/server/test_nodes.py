"""Two servers on one store."""

import asyncio
import json
import subprocess

import pytest

from counterturn_projections.wire.messages import Refusal, Taken
from counterturn_server.stores.redis import key_of
from tests.support.processes import Server
from tests.support.served_table import ATTACK, END_TURN, PARRY, chat, take


@pytest.fixture
def other(own_server, store_flags, tmp_path):
    with Server(tmp_path / "other", *store_flags, "--data", own_server.folder / "kept") as other:
        yield other
    assert other.errors == []


@pytest.fixture
async def split(own_server, other, served_table):
    return await served_table.begin(own_server)


async def test_a_fight_is_played_across_nodes_and_outlives_one(split, other):
    bram = await split.player("bram", server=other)
    await take(split.gm, "ada", ATTACK)
    await split.settle()
    split.server.kill()

    await take(bram, "bram", PARRY)

    split.server.start()
    await split.settle()
    assert split.gm.head == bram.head
    assert "rekey" not in [entry["command"]["step"]["do"] for entry in await split.entries()]


async def test_commands_that_race_on_two_nodes_are_each_stored_once(split, other):
    tabs = [split.gm, await split.sit(split.hosted.secret, other)]
    said = [split.gm.compose("", chat(f"line {i}")) for i in range(40)]

    here, there = await asyncio.gather(
        asyncio.gather(*map(tabs[0].request, said)), asyncio.gather(*map(tabs[1].request, reversed(said)))
    )

    assert here == there[::-1]
    assert sorted(reply.entry for reply in here) == list(range(3, 43))
    await split.settle()
    assert tabs[0].lines == tabs[1].lines


async def test_two_taps_on_two_nodes_end_one_turn(split, other):
    tabs = [split.gm, await split.sit(split.hosted.secret, other)]
    replies = await asyncio.gather(*(tab.request(tab.compose("ada", END_TURN)) for tab in tabs))
    assert {type(reply) for reply in replies} == {Taken, Refusal}
    assert [tab.view.turn for tab in tabs] == ["bram", "bram"]


async def test_a_seat_revoked_on_one_node_is_closed_on_the_other(split, other):
    link = await split.gm.invite("ada")
    ada = await split.raw(link.secret, other)
    await take(split.gm, "gm", {"do": "revoke", "seat": link.seat})
    assert await ada.close_code() == 1008


@pytest.mark.parametrize("store_flags", ["redis"], indirect=True)
async def test_every_declaration_can_be_read_with_redis_cli(own_server, shared_redis, served_table):
    await take((await served_table.begin(own_server)).gm, "ada", ATTACK)
    command = ["redis-cli", "-p", str(shared_redis.port), "XRANGE", key_of(served_table.id, "log"), "-", "+"]

    printed = await asyncio.to_thread(subprocess.check_output, command)

    lines = [line for line in printed.splitlines() if line.startswith(b"{")]
    assert lines == (await served_table.lobby.log(served_table.id)).splitlines()
    assert json.loads(lines[-1])["command"]["step"]["target"] == "bram"
