"""The threads that do all heavy work, so that the event loop stays free for every table.

They are threads, not processes, because the work reads a table's state and its caches, which are too large to copy.
A thread shares Python's lock, and hands it over when asked, except within one call into C.
"""

import asyncio
import ctypes
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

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


class _Interrupted(BaseException):
    """This is raised within work that is no longer wanted. Like `KeyboardInterrupt`, it passes `except Exception`."""


class _Job(Generic[Result]):
    """A job is one call, which the event loop can interrupt wherever it has got to."""

    def __init__(self, work: Callable[[], Result]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._thread: int | None = None
        self._interrupted = False

    def run(self) -> Result:
        try:
            try:
                if self._note_thread(threading.get_ident()):
                    raise _Interrupted
                return self._work()
            finally:
                self._note_thread(None)
        except _Interrupted:
            raise Busy(STOPPED) from None

    def interrupt(self) -> None:
        with self._lock:
            if self._thread is not None and not self._interrupted:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(self._thread), ctypes.py_object(_Interrupted))
            self._interrupted = True

    def _note_thread(self, thread: int | None) -> bool:
        """Says which thread is running the job. Returns whether the job has been interrupted."""
        with self._lock:
            self._thread = thread
            return self._interrupted


async def shielded(future: asyncio.Future[Result]) -> Result:
    """This is `asyncio.shield`, except that nothing is logged if the future fails once nobody awaits it."""
    future.add_done_callback(lambda _: future.cancelled() or future.exception())
    await asyncio.wait([future])
    return future.result()


class Workers:
    """These are a few threads for one kind of work. A table holds one at most, and tables that wait go in turn."""

    def __init__(self, kind: str, count: int, *, spare: int = 0) -> None:
        """Short jobs run `count` at a time. The `spare` threads are for those that would wait behind long ones."""
        self._threads = ThreadPoolExecutor(count + spare, thread_name_prefix=kind)
        self._places = threading.Semaphore(count)
        self._turns = WeakValueDictionary[str, asyncio.Lock]()
        self._jobs: set[_Job[Any]] = set()
        metrics.jobs.labels(kind).set_function(lambda: len(self._jobs))

    async def run(self, table: str, work: Callable[[], Result]) -> Result:
        """Calls `work` on a worker, in the table's turn. Cancelling this interrupts it.

        So it may change only what is its own, or caches that stay right whenever it is stopped.
        """
        job, turn = _Job(work), self._turns.setdefault(table, asyncio.Lock())
        self._jobs.add(job)
        try:
            await turn.acquire()
            running = asyncio.wrap_future(self._threads.submit(copy_context().run, self._run_in_place, job))
            running.add_done_callback(lambda _: turn.release())  # An interrupted call into C still holds the worker.
            return await shielded(running)
        finally:
            job.interrupt()
            self._jobs.discard(job)

    async def run_until(self, left: asyncio.Future[Any], table: str, work: Callable[[], Result]) -> Result:
        """The same, unless the asker has `left` first. Then it interrupts the work, and raises `Busy`."""
        running = asyncio.create_task(self.run(table, work))
        try:
            await asyncio.wait([running, left], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                return running.result()
            raise Busy(STOPPED)
        finally:
            running.cancel()

    def interrupt_all(self) -> None:
        """Ends all that is running or waiting. Whoever awaits it gets `Busy`."""
        for job in self._jobs:
            job.interrupt()

    def _run_in_place(self, job: _Job[Result]) -> Result:
        placed = self._places.acquire(timeout=LONG_SECONDS)
        try:
            return job.run()
        finally:
            if placed:
                self._places.release()


PLAY = Workers("play", 4, spare=2)
"""For loading a table, and for deciding and showing its commands."""
QUERIES = Workers("queries", 2, spare=2)
"""For what somebody needs in order to act: routes, sight, areas, pieces of the picture and reviews."""
HISTORY = Workers("history", 2, spare=2)
"""For replays, explanations and reports, and the editor's trials."""
FILES = Workers("files", 2, spare=4)
"""For uploads, imports and exports."""


def stop_all_but_play() -> None:
    """Interrupts what a node that is stopping need not finish."""
    for workers in (QUERIES, HISTORY, FILES):
        workers.interrupt_all()
