"""How workers are shared among tables, and how work that nobody wants is stopped."""

import asyncio
import gc
import threading
import weakref
from contextlib import suppress
from functools import partial

import pytest

from counterturn_domain.stopping import stop_if_asked
from counterturn_domain.values import cached_property
from counterturn_server.ops.limits import Busy
from counterturn_server.ops.workers import Workers
from tests.support.processes import PATIENCE, eventually


class Endless:
    """Work that never ends by itself, and catches what a careless rule might."""

    started = ended = False

    def __call__(self):
        try:
            self.started = True
            while True:
                try:  # noqa: SIM105
                    stop_if_asked()
                except Exception:
                    pass
        finally:
            self.ended = True


@pytest.fixture
def workers():
    workers = Workers("tested", 2)
    yield workers
    workers.stop_all()


async def started(run):
    task = asyncio.create_task(run(work := Endless()))
    await eventually(lambda: work.started)
    return work, task


async def test_a_table_holds_one_worker_however_much_it_asks(workers):
    _, first = await started(partial(workers.run, "greedy"))
    waiting = [Endless() for _ in range(5)]
    others = [asyncio.create_task(workers.run("greedy", work)) for work in waiting]

    assert await workers.run("other", lambda: "answered") == "answered"

    for task in (first, *others):
        task.cancel()
    await workers.run("greedy", int)
    assert not any(work.started for work in waiting)


async def test_long_jobs_of_two_tables_do_not_hold_up_a_third_to_their_end(monkeypatch):
    monkeypatch.setattr("counterturn_server.ops.workers.LONG_SECONDS", 0.01)
    workers = Workers("tested", 2, spare=1)
    long_jobs = [await started(partial(workers.run, table)) for table in "ab"]
    try:
        assert await asyncio.wait_for(workers.run("c", lambda: "answered"), PATIENCE) == "answered"
        assert not any(work.ended for work, _ in long_jobs)
    finally:
        for _, task in long_jobs:
            task.cancel()


async def test_tables_that_wait_go_in_turn():
    workers, order, gate = Workers("tested", 1), [], threading.Event()
    asked = [workers.run("a", partial(gate.wait, PATIENCE))]
    asked += [workers.run(table, partial(order.append, table)) for table in "aaabbc"]
    done = asyncio.gather(*asked)
    await asyncio.sleep(0)
    gate.set()
    await done
    assert order[:3] == ["b", "c", "a"]


async def test_work_stops_when_its_asker_leaves_and_the_worker_goes_on(workers):
    left = asyncio.get_running_loop().create_future()
    work, task = await started(partial(workers.run_until, left, "table"))

    left.set_result(None)

    with pytest.raises(Busy):
        await task
    assert await workers.run("table", lambda: work.ended)


async def test_stopping_ends_what_runs_and_what_waits(workers):
    _, running = await started(partial(workers.run, "table"))
    waiting = asyncio.create_task(workers.run("table", Endless()))
    await asyncio.sleep(0)

    workers.stop_all()

    assert [type(it) for it in await asyncio.gather(running, waiting, return_exceptions=True)] == [Busy, Busy]


async def test_a_stop_that_comes_as_work_ends_never_hits_the_next(workers):
    for length in range(0, 3_000, 10):
        abandoned = asyncio.create_task(workers.run("table", partial(sum, (n for n in range(length)))))
        await asyncio.sleep(0)
        abandoned.cancel()
        assert await workers.run("table", lambda: stop_if_asked() or 4_950) == 4_950


async def test_a_cached_property_on_a_worker_does_not_hold_up_another_objects(workers):
    class Map:
        @cached_property
        def index(self):
            return self.work()

    large, small = Map(), Map()
    large.work, small.work = Endless(), lambda: "indexed"
    indexing = asyncio.create_task(workers.run("large", lambda: large.index))
    await eventually(lambda: large.work.started)

    assert await workers.run("small", lambda: small.index) == "indexed"
    indexing.cancel()


async def test_work_is_stopped_only_where_it_allows_and_is_not_waited_for(workers):
    gate, done = threading.Event(), []

    def work():
        done.append("began")
        gate.wait(PATIENCE)
        done.append("tidied up")
        stop_if_asked()
        done.append("went on")

    running = asyncio.create_task(workers.run("table", work))
    await eventually(lambda: done)
    workers.stop_all()

    with pytest.raises(Busy):
        await running
    assert done == ["began"]
    gate.set()
    await workers.run("table", int)
    assert done == ["began", "tidied up"]


async def test_failed_work_is_freed_without_the_cycle_collector(workers):
    def fail(_):
        raise ValueError

    held = weakref.ref(large := Endless())
    gc.disable()
    try:
        with suppress(ValueError):
            await workers.run_until(asyncio.Future(), "table", partial(fail, large))
        del large
        await eventually(lambda: held() is None)
    finally:
        gc.enable()
