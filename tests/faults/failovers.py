"""Faults that each end with a replica promoted, and the old primary back as a replica."""

import asyncio
import time
from contextlib import suppress

from redis.exceptions import ResponseError

from tests.support.replication import cut_off, in_step, primaries, wait_until

ASK_AGAIN_SECONDS = 6
"""A manual failover that has not finished is given up after 5 s."""


class Failovers:
    def __init__(self, plan, deployment, bots, chance):
        self._plan, self._deployment, self._bots, self._chance = plan, deployment, bots, chance
        self.kinds = [
            self.kill_primary,
            self.kill_primary_ahead_of_replicas,
            self.promote_replica_that_is_behind,
            self.pause_primary,
            self.switch_over,
        ]

    async def kill_primary(self):
        primary, replicas = await self._choose()
        primary.kill()
        await self._await_promotion(replicas, then=primary.start)

    async def kill_primary_ahead_of_replicas(self):
        primary, replicas = await self._choose()
        await self._kill_ahead_of(primary, replicas)
        await self._await_promotion(replicas, then=primary.start)

    async def promote_replica_that_is_behind(self):
        """Any other replica has all that the primary had."""
        primary, replicas = await self._choose()
        await asyncio.to_thread(self._deployment.prefer, replicas[0])
        await self._kill_ahead_of(primary, replicas[:1])
        await self._await_promotion(replicas, then=primary.start, asking={"primary_is_down": True})

    async def pause_primary(self):
        """It wakes up believing that it is still the primary, with commands waiting in its sockets."""
        primary, replicas = await self._choose()
        primary.freeze()
        await self._await_promotion(replicas, then=primary.thaw)

    async def switch_over(self):
        """As an operator does, with the primary up throughout."""
        _, replicas = await self._choose()
        await self._await_promotion(replicas, then=lambda: None, asking={"primary_is_down": False})

    async def _choose(self):
        """One shard's primary, and its replicas in any order."""
        group = self._chance.choice(self._deployment.groups)
        primary = await asyncio.to_thread(wait_until, lambda: in_step(group), "the replicas are in step")
        return primary, self._chance.sample([member for member in group if member is not primary], len(group) - 1)

    async def _kill_ahead_of(self, primary, replicas):
        """The bots have time to be told of entries that these replicas lack, if any node would tell them."""
        await asyncio.to_thread(cut_off, primary, *replicas)
        with suppress(TimeoutError):
            async with asyncio.timeout(self._plan.cut_off_seconds):
                await self._bots.until(lambda enough=self._bots.moves + 10: self._bots.moves >= enough)
        primary.kill()
        for replica in replicas:
            replica.thaw()

    async def _await_promotion(self, replicas, then, asking=None):
        """With `asking`, the first replica is told to take over. `then` brings the old primary back."""
        next_ask = 0

        def promoted():
            nonlocal next_ask
            if found := primaries(replicas):
                return found
            if asking and time.monotonic() > next_ask:
                with suppress(ResponseError):
                    self._deployment.promote(replicas[0], **asking)
                    next_ask = time.monotonic() + ASK_AGAIN_SECONDS
            return None

        await asyncio.to_thread(wait_until, promoted, "a replica is promoted")
        await asyncio.to_thread(then)
        await asyncio.to_thread(self._deployment.settle)
