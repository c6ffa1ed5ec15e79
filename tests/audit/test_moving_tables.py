"""Looking back over HTTP, and taking a table elsewhere, on real servers."""

import json
from unittest.mock import ANY

import httpx
import msgspec
import pytest

from counterturn_client import Client, Lobby, ServerError
from counterturn_projections.wire.lobby import Source
from tests.support.processes import Server
from tests.support.served_table import ATTACK, DUEL, END_TURN, PARRY, take

END = {"do": "end_encounter"}


@pytest.fixture
def elsewhere(store_flags, tmp_path, request):
    """A server on the other kind of store."""
    flags = () if store_flags else ("--redis", request.getfixturevalue("own_redis").url)
    with Server(tmp_path / "elsewhere", *flags) as server:
        yield server
    assert server.errors == []


async def get(served_table, secret, what, **query):
    async with httpx.AsyncClient(trust_env=False) as http:
        url = f"{served_table.server.url}/api/tables/{served_table.id}/{what}"
        return await http.get(url, params=query, headers={"Authorization": f"Bearer {secret}"})


async def two_encounters(served_table, server):
    await served_table.begin(server)
    await served_table.player("ada")
    await take(served_table.gm, "ada", ATTACK)
    await take(served_table.gm, "bram", {"do": "pass"})
    await take(served_table.gm, "gm", END)
    await served_table.lobby.next_encounter(served_table.id, Source(text=DUEL.replace("The duel", "The rematch")))
    await served_table.settle()
    await take(served_table.gm, "gm", {"do": "start"})
    await take(served_table.gm, "ada", ATTACK)


@pytest.mark.parametrize("whole", [True, False])
async def test_a_table_moves_to_the_other_store_and_plays_on_at_the_same_prompt(
    served_table, own_server, elsewhere, whole
):
    await two_encounters(served_table, own_server)
    log = await served_table.lobby.log(served_table.id, whole=whole)
    assert log.count(b'{"counterturn_log"') == 1 + whole
    async with Lobby(elsewhere.url, elsewhere.host_key) as lobby:
        listed = await lobby.import_log(log)
        assert (listed.id, listed.title, await lobby.tables()) == (served_table.id, "The rematch", [listed])
        assert await lobby.log(listed.id, whole=True) == log
        async with Client(elsewhere.url, listed.id, (await lobby.reopen(listed.id)).secret) as gm:
            assert gm.view == msgspec.structs.replace(served_table.gm.view, commitment=gm.view.commitment, seats=ANY)
            assert [seat.id for seat in gm.view.seats] == [seat.id for seat in served_table.gm.view.seats]
            assert gm.view.commitment != served_table.gm.view.commitment
            await take(gm, "bram", PARRY)


async def test_importing_again_adds_what_is_new_and_refuses_another_history(served_table, own_server, elsewhere):
    await served_table.begin(own_server)
    early = await served_table.lobby.log(served_table.id)
    await take(served_table.gm, "ada", END_TURN)
    late = await served_table.lobby.log(served_table.id)
    async with Lobby(elsewhere.url, elsewhere.host_key) as lobby:
        for log in (early, late, early):
            await lobby.import_log(log)
        assert await lobby.log(served_table.id) == late
        async with Client(elsewhere.url, served_table.id, (await lobby.reopen(served_table.id)).secret):
            await take(served_table.gm, "bram", END_TURN)
        with pytest.raises(ServerError, match=r"Line 5: .*another history"):
            await lobby.import_log(await served_table.lobby.log(served_table.id))


async def test_a_damaged_log_imports_nothing(served_table, own_server, elsewhere):
    await two_encounters(served_table, own_server)
    log = await served_table.lobby.log(served_table.id, whole=True)
    async with Lobby(elsewhere.url, elsewhere.host_key) as lobby:
        with pytest.raises(ServerError, match="Line 11: Entry 9 is cut short"):
            await lobby.import_log(log[:-9])
        assert await lobby.tables() == []
        with pytest.raises(ServerError, match="no such table"):
            await lobby.log(served_table.id)


async def test_a_seat_looks_back_as_itself_until_the_gm_opens_the_log(duel):
    secret = (await duel.gm.invite("ada")).secret
    await take(duel.gm, "gm", END)
    head = duel.gm.head
    assert set((await get(duel, secret, "reel", at=2)).json()["view"]["vitals"]) == {"ada", "cora"}
    assert (await get(duel, secret, "reel", **{"as": "gm"})).status_code == 403
    assert (await get(duel, secret, "log")).status_code == 401
    assert (await get(duel, secret, "alternatives", at=2)).status_code == 401
    assert (await get(duel, "no-such-secret", "outline")).status_code == 401
    assert (await get(duel, secret, "why", at=999)).status_code == 400
    assert (await duel.entries())[-1]["n"] == head.n
    await take(duel.gm, "gm", {"do": "disclose"})
    assert set((await get(duel, secret, "reel", **{"as": "bram"})).json()["view"]["vitals"]) == {"bram"}
    assert (await get(duel, secret, "log")).content == await duel.lobby.log(duel.id)


async def test_an_earlier_encounter_can_be_replayed_and_keeps_its_own_secrets(served_table, server):
    await two_encounters(served_table, server)
    secret = (await served_table.gm.invite(role="spectator")).secret
    volumes = (await get(served_table, secret, "outline")).json()["volumes"]
    assert volumes == [{"title": "The duel", "first": 1}, {"title": "The rematch", "first": 7}]
    earlier = (await get(served_table, secret, "outline", at=1)).json()
    assert (earlier["title"], earlier["last"], earlier["finished"]) == ("The duel", 6, True)
    await take(served_table.gm, "gm", END)
    await take(served_table.gm, "gm", {"do": "disclose"})
    assert (await get(served_table, secret, "log", at=1)).status_code == 401
    assert (await get(served_table, secret, "log", all="true")).status_code == 401


async def test_the_commands_verify_replay_and_import_what_was_exported(duel, counterturn, fails, tmp_path):
    ada = await duel.player("ada")
    await take(ada, "ada", ATTACK)
    await take(duel.gm, "bram", {"do": "pass"})
    await duel.settle()
    (tmp_path / "receipts.json").write_bytes(msgspec.json.encode(ada.receipts))
    log = counterturn("export", duel.id, "--server", duel.server.url).stdout
    (tmp_path / "log.jsonl").write_text(log, encoding="utf-8")

    verified = counterturn("verify", "log.jsonl", "--receipts", "receipts.json")
    assert verified.returncode == 0
    assert "unfinished" in verified.stdout
    assert "The receipts agree, in 3 heads and 2 rolls." in verified.stdout
    assert "ada hits bram." in counterturn("replay", "log.jsonl").stdout
    moment = json.loads(counterturn("replay", "log.jsonl", "--at", 4, "--json", "--as", "ada").stdout)
    assert (moment["waiting"], "ap" in moment["combatants"]["bram"]) == ({"on": "bram", "for": "defense"}, False)
    assert duel.id in counterturn("import", "log.jsonl", "--server", duel.server.url).stdout

    (tmp_path / "forged.jsonl").write_text(log.replace('"target":"bram"', '"target":"cora"'), encoding="utf-8")
    for command in (["verify"], ["replay"], ["import", "--server", duel.server.url]):
        assert "Line 5: Entry 4 does not match its hash" in fails(1, *command, "forged.jsonl")
    assert "entries 1 to 5" in fails(2, "replay", "log.jsonl", "--at", 9)
    assert "holds no receipts" in fails(2, "verify", "log.jsonl", "--receipts", "log.jsonl")
