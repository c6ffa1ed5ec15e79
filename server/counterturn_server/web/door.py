"""The way in to a node: it holds back those who keep failing to join, and sees everybody out before the node stops."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress

from counterturn_server import limits

DRAIN_SECONDS = 6
"""Longer than a store may take to answer, and with the rest of a shutdown, within the 10 that Docker allows."""

Farewell = Callable[[], Awaitable[None]]


class Door:
    def __init__(self) -> None:
        self.draining = False
        self.failed_joins = limits.Allowances(limits.FAILED_JOINS_A_SECOND, limits.FAILED_JOINS_AT_ONCE)
        self._inside: dict[Farewell, asyncio.Event] = {}

    @contextmanager
    def admitting(self, farewell: Farewell) -> Iterator[None]:
        left = self._inside[farewell] = asyncio.Event()
        try:
            yield
        finally:
            del self._inside[farewell]
            left.set()

    async def drain(self) -> None:
        """Each socket gets the reply that it is waiting for, and is then told to come again."""

        async def see_out(farewell: Farewell, left: asyncio.Event) -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(DRAIN_SECONDS):
                    await farewell()
                    await left.wait()

        self.draining = True
        await asyncio.gather(*(see_out(*guest) for guest in self._inside.items()))
