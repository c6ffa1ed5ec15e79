"""What Sentinel or a cluster says of which Redis is a primary, and of its replicas."""

import asyncio
from collections.abc import Coroutine, Iterable
from typing import Any, Protocol

from msgspec import Struct
from redis.crc import REDIS_CLUSTER_HASH_SLOTS

from counterturn_server.stores.contract import StoreMisconfigured
from counterturn_server.stores.redis_connection import Endpoint

SECOND_OPINION_SECONDS = 0.25
ALL_SLOTS = (range(REDIS_CLUSTER_HASH_SLOTS),)


class Replica(Struct, frozen=True):
    """This is a replica as Sentinel or a cluster knows it, whether or not it is in reach."""

    host: str
    port: int
    promotable: bool
    silent_seconds: float

    @property
    def address(self) -> str:
        return f"{self.host}:{self.port}"


class Primary(Struct, frozen=True):
    """This is a Redis that takes the writes to some slots."""

    endpoint: Endpoint
    slots: tuple[range, ...] = ALL_SLOTS
    replicas: tuple[Replica, ...] = ()
    clustered: bool = False
    down_after_seconds: float | None = None
    """Under Sentinel, how long a Redis is silent before it is taken to be down."""


class Layout(Struct, frozen=True):
    """These are all the primaries, by one account."""

    primaries: tuple[Primary, ...]
    epoch: int = 0
    """It rises with each failover."""
    fixed: bool = False
    """Whether there is one Redis by one name, so that there is nobody to ask again."""


class Topology(Protocol):
    """A topology finds the primaries."""

    async def look(self) -> Layout: ...

    async def aclose(self) -> None: ...


async def newest(accounts: Iterable[Coroutine[Any, Any, Layout]]) -> Layout:
    """The layout with the highest epoch, since whoever was cut off during a failover still names the old primary.

    One that hangs is not waited for, once another has answered.
    """
    asked = [asyncio.create_task(account) for account in accounts]
    try:
        waiting = set(asked)
        while waiting:
            done, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
            if waiting and not all(task.exception() for task in done):
                await asyncio.wait(waiting, timeout=SECOND_OPINION_SECONDS)
                break
    finally:
        for task in asked:
            task.cancel()
        outcomes = await asyncio.gather(*asked, return_exceptions=True)
    if layouts := [outcome for outcome in outcomes if isinstance(outcome, Layout)]:
        return max(layouts, key=lambda layout: layout.epoch)
    failures = [outcome for outcome in outcomes if isinstance(outcome, BaseException)]
    raise max(failures, key=lambda failure: isinstance(failure, StoreMisconfigured))
