"""A store need not tell a node of its own appends, so the node sees to it that its live table hears of each."""

import asyncio
from contextlib import aclosing

import httpx
import msgspec
import pytest

from counterturn_projections.wire.lobby import Wish
from counterturn_server.audit.importing import checked_log, import_table
from counterturn_server.live.registry import TableRegistry
from counterturn_server.stores.contract import StoreUnavailable
from counterturn_server.stores.sqlite import SqliteStore
from tests.support.arena import arena
from tests.support.limited_server import with_limits
from tests.support.processes import eventually
from tests.support.sealed_log import log_of
from tests.support.served_table import ServedTable


async def test_a_wish_that_arrives_after_its_table_has_left_memory_and_come_back_is_shown(start_node, served_table):
    node = start_node(program=with_limits(IDLE_SECONDS=1))
    async with ServedTable() as earlier:
        gm = (await earlier.begin(node)).gm
        secret = (await gm.open_invitation()).secret
    served_table.server, served_table.id, served_table.present = node, earlier.id, []

    async def slowly():
        nonlocal gm
        yield b" "
        await eventually(lambda: node.metrics()["tables"] == 0)
        gm = await served_table.sit(earlier.hosted.secret)
        yield msgspec.json.encode(Wish("0" * 32, combatants=("ada",)))

    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {secret}"}) as guest:
        answer = await guest.post(f"{node.url}/api/tables/{served_table.id}/invitation", content=slowly())
    assert answer.status_code == 200
    await eventually(lambda: any(seat.combatants == ("ada",) for seat in gm.view.seats))


async def test_an_import_that_fails_halfway_is_shown_as_far_as_it_got(tmp_path, monkeypatch):
    fight = arena("A B")
    for who in ("ada", "bram"):
        fight[who].end_turn()
    lines = log_of(fight).splitlines(keepends=True)

    async with (
        aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store,
        (registry := TableRegistry(store)).following(),
    ):
        table = await registry.table((await import_table(registry, checked_log(b"".join(lines[:-2])))).id)
        await asyncio.sleep(0.2)  # Following begins with a look at every table.
        append = store.append

        async def all_but_the_last(one):
            if one.row.n == fight.table.n:
                raise StoreUnavailable("The disk is full.")
            return await append(one)

        monkeypatch.setattr(store, "append", all_but_the_last)
        with pytest.raises(StoreUnavailable):
            await import_table(registry, checked_log(b"".join(lines)))
        await eventually(lambda: table.log.head.n == fight.table.n - 1)
