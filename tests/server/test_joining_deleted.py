"""A join waits for a worker, and its table may be deleted meanwhile."""

from contextlib import aclosing

import pytest

from counterturn_domain.engine.model.steps import Rejected
from counterturn_server.broadcast.outbox import Outbox
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.live.registry import TableRegistry
from counterturn_server.live.subscribers import Subscriber
from counterturn_server.repository.links import Credential
from counterturn_server.stores.sqlite import SqliteStore
from tests.support.served_table import DUEL


async def test_nobody_is_seated_at_a_table_that_was_deleted_as_they_joined(tmp_path):
    async with (
        aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store,
        (registry := TableRegistry(store)).following(),
    ):
        id = (await registry.open_table(parse_encounter(DUEL, "toml"))).id
        table = await registry.table(id)
        run_heavy = table.repository.work.run_heavy

        async def deleting_meanwhile(work):
            await registry.delete(id)
            return await run_heavy(work)

        table.repository.work.run_heavy = deleting_meanwhile
        with pytest.raises(Rejected, match="deleted"):
            await table.join(Subscriber(Credential("gm"), False, None, ""), Outbox(None, None), None)


async def test_a_table_that_was_deleted_after_its_link_was_checked_is_called_deleted_and_not_damaged(tmp_path):
    async with (
        aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store,
        (registry := TableRegistry(store)).following(),
    ):
        id = (await registry.open_table(parse_encounter(DUEL, "toml"))).id
        await registry.delete(id)
        with pytest.raises(Rejected, match="deleted"):
            await registry.table(id)
