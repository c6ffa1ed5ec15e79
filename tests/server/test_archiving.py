"""Archiving and deleting tables, and what can follow at one."""

import httpx
import pytest

from counterturn_client import Lobby, ServerError


async def listed(served_table):
    return [table.archived for table in await served_table.lobby.tables() if table.id == served_table.id]


async def test_an_archived_table_is_marked_and_comes_back(duel):
    await duel.lobby.archive(duel.id)
    assert await listed(duel) == [True]
    await duel.lobby.archive(duel.id, archived=False)
    assert await listed(duel) == [False]


async def test_a_deleted_table_turns_its_seats_away_and_its_log_can_bring_it_back(duel):
    log, raw = await duel.lobby.log(duel.id), await duel.raw(duel.hosted.secret)
    await duel.lobby.delete(duel.id)
    assert "deleted" in (await raw.next())["text"]
    assert await raw.close_code() == 1008
    assert await listed(duel) == []

    await duel.lobby.import_log(log)
    assert (await duel.sit((await duel.lobby.reopen(duel.id)).secret)).view.round == 1
    with pytest.raises(ServerError, match="no longer opens a seat"):
        await duel.sit(duel.hosted.secret)


async def test_only_the_host_archives_and_deletes(duel):
    async with Lobby(duel.server.url, duel.hosted.secret) as gm:
        for deed in (gm.archive, gm.delete):
            with pytest.raises(ServerError, match="host key"):
                await deed(duel.id)


async def test_a_gm_without_the_host_key_is_listed_the_examples_of_the_tables_rules(duel):
    async with httpx.AsyncClient(base_url=duel.server.url, trust_env=False) as http:
        gm, player = [
            await http.get(f"/api/tables/{duel.id}/examples", headers={"Authorization": f"Bearer {secret}"})
            for secret in (duel.hosted.secret, (await duel.gm.invite("ada")).secret)
        ]
    assert ({example["rules"] for example in gm.json()}, player.status_code) == ({"action-points"}, 401)
