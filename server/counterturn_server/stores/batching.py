"""Lets the calls of many tables share one round trip and one sync."""

import asyncio
from collections import deque
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeVar

Call = TypeVar("Call")
Answer = TypeVar("Answer")

Worker = Callable[[Sequence[Call]], Awaitable[Sequence[Answer | Exception]]]

LARGEST_BATCH = 128


class Batcher(Generic[Call, Answer]):
    """A batcher queues calls, and gives all that are waiting to the next free worker. Nothing waits on a timer."""

    def __init__(self, *workers: Worker[Call, Answer]) -> None:
        self._workers = workers
        self._waiting: list[tuple[Call, asyncio.Future[Answer]]] = []
        self._idle_workers: deque[asyncio.Future[None]] = deque()
        self._tasks: list[asyncio.Task[None]] = []
        self._finishing = False

    def send(self, call: Call) -> asyncio.Future[Answer]:
        """Queues a call. It is carried out even if its sender is cancelled."""
        answer: asyncio.Future[Answer] = asyncio.get_running_loop().create_future()
        self._waiting.append((call, answer))
        if not self._tasks:
            self._tasks = [asyncio.create_task(self._work(worker)) for worker in self._workers]
        elif len(self._waiting) == 1:
            self._wake()
        return answer

    async def finish(self) -> None:
        self._finishing = True
        while self._idle_workers:
            self._wake()
        await asyncio.gather(*self._tasks)
        self._tasks, self._finishing = [], False

    def _wake(self) -> None:
        if self._idle_workers and not (wake_up := self._idle_workers.popleft()).cancelled():
            wake_up.set_result(None)

    async def _work(self, worker: Worker[Call, Answer]) -> None:
        while self._waiting or not self._finishing:
            if self._waiting:
                await self._run_batch(worker)
            else:
                self._idle_workers.append(wake_up := asyncio.get_running_loop().create_future())
                await wake_up

    async def _run_batch(self, worker: Worker[Call, Answer]) -> None:
        batch, self._waiting = self._waiting[:LARGEST_BATCH], self._waiting[LARGEST_BATCH:]
        if self._waiting:
            self._wake()
        try:
            outcomes = await worker([call for call, _ in batch])
        except Exception as error:
            outcomes = [error] * len(batch)
        for (_, answer), outcome in zip(batch, outcomes, strict=True):
            if answer.cancelled():
                continue
            if isinstance(outcome, Exception):
                answer.set_exception(outcome)
            else:
                answer.set_result(outcome)
