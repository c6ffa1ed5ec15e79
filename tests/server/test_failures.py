"""Bugs, outages and damage: each is told truly, and the table goes on where it can."""

import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import httpx
import msgspec
import pytest
from redis import Redis

from counterturn_client import Refused, ServerError
from counterturn_projections.wire.lobby import Source
from counterturn_server.stores.redis import key_of
from tests.support import faulty_server
from tests.support.processes import Server
from tests.support.served_table import ATTACK, DUEL, END_TURN, PARRY, take


@pytest.fixture
def faulty(store_flags, tmp_path):
    with Server(tmp_path, *store_flags, program=(sys.executable, "-P", Path(faulty_server.__file__))) as server:
        yield server


@pytest.fixture
def embedded(tmp_path):
    with Server(tmp_path) as server:
        yield server


def tamper(server, sql, *values):
    server.kill()
    with closing(sqlite3.connect(server.folder / "kept" / "tables.sqlite")) as db, db:
        assert db.execute(sql, values).rowcount == 1
    server.start()


@pytest.mark.parametrize("bug", ["crash the rules", "spoil the entry"])
async def test_an_exception_stores_nothing_and_the_prompt_stays_open(faulty, served_table, bug):
    gm = (await served_table.begin(faulty)).gm
    await take(gm, "ada", ATTACK)
    before = await served_table.entries(), gm.offer

    reply = await gm.act("bram", PARRY, reason=bug)

    assert reply.fault == "internal"
    assert (await served_table.entries(), gm.offer) == before
    await take(gm, "bram", PARRY)
    [error] = faulty.errors
    assert (error["table"], error["seat"], error["command"]) == (served_table.id, "gm", reply.id)


async def test_an_entry_that_cannot_be_narrated_is_taken_and_locks_nobody_out(faulty, served_table):
    gm = (await served_table.begin(faulty)).gm
    await take(gm, "ada", END_TURN, reason="crash the narration")
    late = await served_table.spectator()
    assert gm.view.turn == late.view.turn == "bram"
    assert gm.lines[-1].text == late.lines[-1].text == "The server failed to put entry 3 into words."


async def test_from_a_state_that_cannot_be_offered_or_shown_the_gm_can_get_out(faulty, served_table):
    gm = (await served_table.begin(faulty)).gm
    bram = await served_table.raw((await gm.invite("bram")).secret)

    await take(gm, "gm", {"do": "pause"})

    assert await bram.close_code() == 1011
    assert {error["event"] for error in faulty.errors} == {"cannot make an offer", "cannot show an entry"}
    again = await served_table.sit(served_table.hosted.secret)
    await take(again, "gm", {"do": "pause", "paused": False})
    assert again.offer.menus


async def test_while_redis_is_away_the_fault_is_unknown_and_play_resumes_by_itself(own_redis, tmp_path, served_table):
    with Server(tmp_path / "server", "--redis", own_redis.url) as server:
        gm = (await served_table.begin(server)).gm
        raw = await served_table.raw(served_table.hosted.secret)
        command = gm.compose("ada", END_TURN)
        own_redis.kill()

        assert (await raw.ask(msgspec.to_builtins(command)))[-1]["fault"] == "unknown"
        async with httpx.AsyncClient(trust_env=False) as http:
            assert (await http.get(f"{server.url}/healthz")).status_code == 503
        with pytest.raises(ServerError, match="store is not answering"):
            await served_table.lobby.open_table(Source(text=DUEL))

        own_redis.start()
        assert (await gm.request(command)).entry == 3
        assert gm.view.turn == "bram"
        assert server.errors == []


async def test_a_node_whose_store_lost_entries_shows_what_the_store_has(own_redis, tmp_path, served_table):
    with Server(tmp_path / "server", "--redis", own_redis.url) as server:
        gm = (await served_table.begin(server)).gm
        lost = await take(gm, "ada", END_TURN)
        with Redis.from_url(own_redis.url) as redis:
            kept = redis.xrange(key_of(served_table.id, "log"), max=lost.entry - 1)
            redis.delete(key_of(served_table.id, "log"))
            for stream_id, fields in kept:
                redis.xadd(key_of(served_table.id, "log"), fields, id=stream_id)

        assert (await gm.act("bram", END_TURN)).fault == "stale"

        assert (gm.diverged, gm.view.turn) == (True, "ada")
        await take(gm, "ada", END_TURN)
        assert server.errors == []


@pytest.mark.parametrize(
    "loss",
    [
        "DELETE FROM records WHERE key = 'keys'",
        "UPDATE records SET record = CAST('cut sh' AS BLOB) WHERE key = 'keys'",
        """UPDATE records SET record = CAST('{"open":"00","secret":"00"}' AS BLOB) WHERE key = 'keys'""",
    ],
)
async def test_lost_dice_keys_are_replaced_in_the_log_before_the_next_roll(embedded, served_table, loss):
    gm = (await served_table.begin(embedded)).gm
    await take(gm, "ada", ATTACK)
    head, commitment = gm.head, gm.view.commitment

    tamper(embedded, loss)

    await gm.reach(head.n + 1)
    assert (await served_table.entries())[-1]["command"]["step"] == {"do": "rekey"}
    assert gm.view.commitment != commitment
    await take(gm, "bram", PARRY)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        ("UPDATE entries SET line = CAST(replace(line, '\"gm\"', '\"me\"') AS BLOB) WHERE n = 2", "Entry 2"),
        ("DELETE FROM entries WHERE n = 2", "Entry 2"),
        ("UPDATE entries SET header = CAST('{\"counterturn_log\":2}' AS BLOB) WHERE n = 1", "format 2"),
    ],
)
async def test_a_log_that_does_not_hold_is_not_played_but_can_be_exported(embedded, served_table, damage, cause):
    await take((await served_table.begin(embedded)).gm, "ada", END_TURN)

    tamper(embedded, damage)

    with pytest.raises(Refused, match="damaged, or from a newer"):
        await served_table.sit(served_table.hosted.secret)
    assert cause in embedded.errors[0]["cause"]
    assert (await served_table.entries())[-1]["n"] == 3
    await served_table.begin(embedded)
