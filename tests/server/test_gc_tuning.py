import asyncio
import gc
import weakref

from counterturn_server.ops import gc_tuning


class Cycle:
    def __init__(self):
        self.itself = self


async def test_a_cycle_that_has_outlived_young_collections_is_swept(monkeypatch):
    monkeypatch.setattr(gc_tuning, "FULL_GC_SECONDS", 0.01)
    thresholds, freed = gc.get_threshold(), asyncio.Event()
    gc_tuning.tune_gc()
    try:
        weakref.finalize(cycle := Cycle(), freed.set)
        for _ in range(gc_tuning.WORTH_A_FULL_GC):
            gc.collect(0)
        del cycle
        await freed.wait()
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()
