"""A node seldom collects garbage in full, so a table that it lets go of must be freed without that."""

import gc
import weakref
from contextlib import aclosing

from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.live.registry import TableRegistry
from counterturn_server.stores.sqlite import SqliteStore
from tests.support.served_table import DUEL


async def test_a_deleted_table_is_freed_at_once(tmp_path, request):
    gc.disable()
    request.addfinalizer(gc.enable)
    async with (
        aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store,
        (registry := TableRegistry(store)).following(),
    ):
        id = (await registry.open_table(parse_encounter(DUEL, "toml"))).id
        table = weakref.ref(await registry.table(id))
        await registry.delete(id)
        assert table() is None
