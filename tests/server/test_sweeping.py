import asyncio
import gc
import weakref
from contextlib import aclosing

from counterturn_server import sweeping
from counterturn_server.decisions import GM
from counterturn_server.importers.encounter_file import parse_encounter
from counterturn_server.stores.sqlite import SqliteStore
from counterturn_server.tables.hall import Hall
from counterturn_server.tables.room import Guest
from tests.support.evening import DUEL
from tests.support.reader import Reader


class Cycle:
    def __init__(self):
        self.itself = self


async def test_a_cycle_that_has_outlived_young_collections_is_swept(monkeypatch):
    monkeypatch.setattr(sweeping, "SWEEP_SECONDS", 0.01)
    thresholds, freed = gc.get_threshold(), asyncio.Event()
    sweeping.start_sweeping()
    try:
        weakref.finalize(cycle := Cycle(), freed.set)
        for _ in range(sweeping.WORTH_A_SWEEP):
            gc.collect(0)
        del cycle
        await freed.wait()
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()


async def test_a_table_that_is_let_go_needs_no_sweep(tmp_path):
    async with aclosing(SqliteStore(tmp_path / "tables.sqlite")) as store, (hall := Hall(store)).following():
        id, freed = (await hall.open_table(parse_encounter(DUEL, "toml"))).id, asyncio.Event()
        weakref.finalize(table := await hall.table(id), freed.set)
        await table.join(Guest(GM), Reader().outbox, None)
        del table
        gc.disable()
        try:
            await hall.delete(id)
            await freed.wait()
        finally:
            gc.enable()
