"""The threads that do all heavy work, so that the event loop stays free for every table.

They are threads, not processes, because the work reads a table's state and its caches, which are too large to copy.
A thread shares Python's lock, and hands it over when asked, except within one call into C.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import copy_context
from queue import SimpleQueue
from typing import Any, Generic, TypeVar

from counterturn_domain.stopping import StopRequest
from counterturn_server.ops import metrics
from counterturn_server.ops.limits import Busy

Result = TypeVar("Result")

HOST = ""
"""The host's work, which belongs to no table, takes its turns as one more table."""
SWITCH_SECONDS = 0.001
"""How long the event loop waits for a worker to hand Python's lock over. It does so after each system call."""
LONG_SECONDS = 1
"""A job that has waited this long for others to end starts beside them, on a spare thread."""
STOPPED = "The server stopped working on that. Try again in a moment."


class _Job(Generic[Result]):
    """A job is one call. Once stopped, it is not waited for, and it ends at its next `stop_if_asked`."""

    _result: Result

    def __init__(self, table: str, work: Callable[[], Result]) -> None:
        self.table = table
        self._work, self._context, self._stop = work, copy_context(), StopRequest()
        self._error: BaseException | None = None
        self._over: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    def run(self) -> None:
        try:
            self._result = self._context.run(self._stop.run, self._work)
        except BaseException as error:
            self._error = error
            del self  # The traceback holds this frame, which must not lead back to the error.

    def report(self) -> None:
        """Tells the event loop, from the worker, that it has run."""
        with suppress(RuntimeError):  # The loop has closed.
            self._over.get_loop().call_soon_threadsafe(self._end)

    def stop(self, _: object = None) -> None:
        self._stop.made = True
        self._end()

    async def outcome(self) -> Result:
        await self._over
        if self._stop.made:
            raise Busy(STOPPED)
        if self._error is None:
            return self._result
        try:
            raise self._error
        finally:
            self._error = None  # As in `run`.

    def _end(self) -> None:
        if not self._over.done():
            self._over.set_result(None)


async def shielded(future: asyncio.Future[Result]) -> Result:
    """This is `asyncio.shield`, except that nothing is logged if the future fails once nobody awaits it."""
    future.add_done_callback(lambda _: future.cancelled() or future.exception())
    await asyncio.wait([future])
    return future.result()


class Workers:
    """These are a few threads for one kind of work. A table holds one at most, and tables that wait go in turn."""

    def __init__(self, kind: str, count: int, *, spare: int = 0) -> None:
        """Short jobs run `count` at a time. The `spare` threads are for those that would wait behind long ones."""
        self._unstarted = [
            # Daemons, so that a node that stops need not wait for a library that is decoding a picture.
            threading.Thread(target=self._serve, name=f"{kind}_{n}", daemon=True)
            for n in range(count + spare)
        ]
        self._ready = SimpleQueue[_Job[Any]]()
        self._places = threading.Semaphore(count)
        self._behind: dict[str, deque[_Job[Any]]] = {}
        """For each table with a job that is ready or running, those that wait for it."""
        self._behind_lock = threading.Lock()
        self._jobs: set[_Job[Any]] = set()
        metrics.jobs.labels(kind).set_function(lambda: len(self._jobs))

    async def run(self, table: str, work: Callable[[], Result]) -> Result:
        """Calls `work` on a worker, in the table's turn. Cancelling this stops it at its next `stop_if_asked`."""
        return await self._run(_Job(table, work))

    async def run_until(self, left: asyncio.Future[Any], table: str, work: Callable[[], Result]) -> Result:
        """The same, unless the asker has `left` first. Then it stops the work, and raises `Busy`."""
        job = _Job(table, work)
        left.add_done_callback(job.stop)
        try:
            return await self._run(job)
        finally:
            left.remove_done_callback(job.stop)

    def stop_all(self) -> None:
        """Ends all that is running or waiting. Whoever awaits it gets `Busy`."""
        for job in self._jobs:
            job.stop()

    async def _run(self, job: _Job[Result]) -> Result:
        while self._unstarted:
            self._unstarted.pop().start()
        with self._behind_lock:
            if job.table in self._behind:
                self._behind[job.table].append(job)
            else:
                self._behind[job.table] = deque()
                self._ready.put(job)
        self._jobs.add(job)
        try:
            return await job.outcome()
        finally:
            job.stop()
            self._jobs.discard(job)

    def _serve(self) -> None:
        while True:
            self._run_in_place(self._ready.get())

    def _run_in_place(self, job: _Job[Any]) -> None:
        placed = self._places.acquire(timeout=LONG_SECONDS)
        job.run()  # Stopped work keeps its table's turn until it notices.
        with self._behind_lock:
            if behind := self._behind[job.table]:
                self._ready.put(behind.popleft())
            else:
                del self._behind[job.table]
        if placed:
            self._places.release()
        job.report()  # Last, since the loop then wakes, and wants Python's lock.
        del job


PLAY = Workers("play", 4, spare=2)
"""For loading a table, and for deciding and showing its commands."""
QUERIES = Workers("queries", 2, spare=2)
"""For what somebody needs in order to act: routes, sight, areas, pieces of the picture and reviews."""
HISTORY = Workers("history", 2, spare=2)
"""For replays, explanations and reports, and the editor's trials."""
FILES = Workers("files", 2, spare=4)
"""For uploads, imports and exports."""


def stop_all_but_play() -> None:
    """Stops what a node that is stopping need not finish."""
    for workers in (QUERIES, HISTORY, FILES):
        workers.stop_all()
