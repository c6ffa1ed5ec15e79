"""Pictures are stored with the table, served by any node, and travel with an export."""

from contextlib import aclosing
from functools import partial
from hashlib import sha256

import httpx
import msgspec
import pytest

from counterturn_client import Client, Lobby, ServerError
from counterturn_domain.engine.commands.rulings.combat_flow import End
from counterturn_projections.wire.lobby import Source
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.live.registry import TableRegistry
from counterturn_server.log.decisions import GM, on_behalf_of_gm
from counterturn_server.ops import limits
from counterturn_server.repository.capacity import TableFull
from counterturn_server.stores.sqlite import SqliteStore
from tests.support.pictured import PICTURED, png
from tests.support.processes import Server


async def fetch(server, table, digest):
    async with httpx.AsyncClient(trust_env=False) as http:
        return await http.get(f"{server.url}/t/{table}/pictures/{digest}")


async def painted(server):
    """The table, the digests of its map's, Ada's and the lurker's pictures, what a spectator is shown, and its log."""
    async with Lobby(server.url, server.host_key) as lobby:
        hosted = await lobby.open_table(Source(text=PICTURED, format="json"))
        async with Client(server.url, hosted.id, hosted.secret) as gm:
            digests = gm.view.map.picture.digest, *(token.picture for token in gm.view.tokens.values())
            async with Client(server.url, hosted.id, (await gm.invite(role="spectator")).secret) as spectator:
                return hosted.id, digests, msgspec.json.encode(spectator.view).decode(), await lobby.log(hosted.id)


async def test_a_picture_is_served_as_webp_and_neither_a_fogged_maps_nor_a_hidden_creatures_is_named(server):
    table, digests, shown, _ = await painted(server)
    assert [digest in shown for digest in digests] == [False, True, False]
    for digest in digests:
        served = await fetch(server, table, digest)
        assert (served.headers["content-type"], sha256(served.content).hexdigest()) == ("image/webp", digest)
    assert (await fetch(server, table, "0" * 64)).status_code == 404


async def test_another_node_serves_them_too(shared_redis, tmp_path):
    flags = ("--redis", shared_redis.url)
    with Server(tmp_path / "one", *flags) as one, Server(tmp_path / "other", *flags) as other:
        table, digests, _, _ = await painted(one)
        assert (await fetch(other, table, digests[0])).status_code == 200


async def test_they_travel_with_an_export_and_a_swapped_one_imports_nothing(server, tmp_path):
    table, digests, _, log = await painted(server)
    with Server(tmp_path / "elsewhere") as elsewhere:
        async with Lobby(elsewhere.url, elsewhere.host_key) as lobby:
            with pytest.raises(ServerError, match="Line 4: The picture does not match its digest"):
                await lobby.import_log(log.replace(b'"webp":"UklG', b'"webp":"UklH'))
            assert await lobby.tables() == []
            await lobby.import_log(log)
            assert await lobby.log(table) == log
        for digest in digests:
            assert sha256((await fetch(elsewhere, table, digest)).content).hexdigest() == digest


async def test_each_counts_once_toward_the_tables_limit_and_none_is_stored_past_it(tmp_path, monkeypatch):
    encounter = parse_encounter(PICTURED, "json")
    repainted = parse_encounter(PICTURED.replace(png("red", (64, 64)), png("blue", (64, 64))), "json")
    [blue] = repainted.pictures.keys() - encounter.pictures.keys()
    async with (
        aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store,
        (registry := TableRegistry(store)).following(),
    ):
        id = (await registry.open_table(encounter)).id
        table = await registry.table(id)
        for ending in ("first", "second"):
            await table.submit(GM, ending, partial(on_behalf_of_gm, id=ending, step=End()))
            if ending == "first":
                await registry.next_encounter(id, encounter)
        entries = sum([len(row.line) async for row in table.repository.rows(1)])
        size = entries + sum(len(picture.webp) for picture in encounter.pictures.values())
        elsewhere = registry.repository(id)
        await elsewhere.load_sizes()
        assert table.repository.size == elsewhere.size == size

        monkeypatch.setattr(limits, "TABLE_BYTES", size + 1)
        with pytest.raises(TableFull):
            await registry.next_encounter(id, repainted)
        assert await registry.picture_store(id).get(blue) is None
        await registry.next_encounter(id, encounter)
