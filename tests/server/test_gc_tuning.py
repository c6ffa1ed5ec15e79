import asyncio
import gc
import math
import weakref

from counterturn_server.ops import gc_tuning


class Cycle:
    def __init__(self):
        self.itself = self


async def test_a_cycle_that_has_outlived_young_collections_is_swept(monkeypatch):
    monkeypatch.setattr(gc_tuning, "LOOK_SECONDS", 0.01)
    monkeypatch.setattr(gc_tuning, "SMALL_HEAP", math.inf)
    thresholds, freed = gc.get_threshold(), asyncio.Event()
    gc_tuning.tune_gc()
    try:
        weakref.finalize(cycle := Cycle(), freed.set)
        gc.collect(1)
        del cycle
        await freed.wait()
    finally:
        gc.set_threshold(*thresholds)
        gc.unfreeze()


def test_a_large_heap_is_collected_only_once_it_has_doubled_and_an_hour_has_passed():
    large, hour = 2 * gc_tuning.SMALL_HEAP, gc_tuning.LARGE_HEAP_SECONDS // gc_tuning.LOOK_SECONDS
    steady, growing = gc_tuning.FullCollections(large), gc_tuning.FullCollections(large)
    assert not any(steady.due(large + 1_000) for _ in range(2 * hour))
    assert [growing.due(2 * large) for _ in range(hour)] == [False] * (hour - 1) + [True]
