"""Holding back a primary's replies until every replica that could be promoted has what they tell of."""

import asyncio
import math
import time
from collections.abc import Sequence
from itertools import count
from typing import Any

import msgspec
import structlog
from redis.crc import key_slot

from counterturn_server.stores.contract import StoreUnavailable
from counterturn_server.stores.redis_connection import RedisConnection, packed
from counterturn_server.stores.redis_durability import Settings
from counterturn_server.stores.redis_roster import Replication, Roster
from counterturn_server.stores.redis_topology import Primary

logger = structlog.get_logger()

INFO = packed("INFO", "replication", "stats")
WAIT_MILLISECONDS = 250
"""How long one `WAIT` lasts. Between them, a replica that has gone is noticed."""
ROSTER_MILLISECONDS = 10 * 365 * 24 * 3600 * 1000
VOUCHED_SECONDS = 10
"""For how long Sentinel's or a cluster's word is taken that this is the primary."""


class Replicas:
    """This keeps one primary's `Roster`, and waits for those on it.

    Reads wait as writes do, since a primary shows a write to its other clients before any replica has it.
    """

    def __init__(self, primary: Primary, *, lax: bool) -> None:
        """If `lax`, a replica that is out of reach is not waited for."""
        self.primary = primary
        self.key = _roster_key(primary)
        self.roster: Roster | None = None
        """As of the last `survey`. It is None for a Redis that stands alone, which is asked nothing more."""
        self.settings: Settings | None = None
        self._lax = lax
        self._unpromotable = frozenset[str]()
        self._vouched_until = 0.0

    def describe(self, primary: Primary, *, fixed: bool) -> None:
        """Takes in what the topology has just said."""
        if primary.slots != self.primary.slots:
            self.key = _roster_key(primary)
        self.primary = primary
        self._unpromotable = frozenset(replica.address for replica in primary.replicas if not replica.promotable)
        self._vouched_until = math.inf if fixed else time.monotonic() + VOUCHED_SECONDS

    async def survey(self, connection: RedisConnection) -> None:
        """Brings the roster up to date. Raises `StoreUnavailable` if this is not a primary."""
        key = self.key
        stored, clock, info = await connection.exchange([packed("GET", key), packed("TIME"), INFO])
        seen = self._replication(connection, info)
        connection.accepted([clock, stored])
        listed = sum(one.promotable and one.silent_seconds <= self.grace_seconds for one in self.primary.replicas)
        before = msgspec.json.decode(stored, type=Roster) if stored else Roster(seen.history, listed)
        # An old primary is missing its replicas too, so they are struck off only where it is known not to be one.
        grace = self.grace_seconds if time.monotonic() < self._vouched_until else math.inf
        roster = before.updated(seen, listed, self._unpromotable, int(clock[0]), grace)
        alone = not (roster.size or self.primary.replicas or (stored and seen.expects_replicas))
        self.roster = None if alone else roster
        if before.missing and roster.size < before.size and roster.history == before.history:
            logger.warning("going on without a replica", address=connection.endpoint.address, left=roster.size)
        if (record := None if alone else msgspec.json.encode(roster)) != stored:
            # A Redis that refuses this takes no entries either. One that is full must still let a table be deleted.
            await connection.exchange([packed("SET", key, record) if record else packed("UNLINK", key)])

    def require_all(self) -> None:
        """Raises `StoreUnavailable` if the last survey missed any."""
        if self.roster and self.roster.missing:
            raise self._shortfall(self.roster.size)

    async def exchange(self, connection: RedisConnection, commands: Sequence[bytes]) -> list[Any]:
        """The replies, once each replica has all that the primary held when it made them.

        `WAIT` waits only for its own connection's last write, so a write follows the commands: one that changes nothing
        of note, and that a full Redis takes. It also counts any replica, so the offsets in `INFO` have the last word.
        """
        if (roster := self.roster) is None:
            return await connection.exchange(commands)
        deadline = time.monotonic() + connection.timeout
        marker = packed("PEXPIRE", self.key, ROSTER_MILLISECONDS)
        *replies, first, marked, waited, last = await connection.exchange(
            [*commands, INFO, marker, packed("WAIT", len(roster.known), WAIT_MILLISECONDS), INFO]
        )
        before = self._replication(connection, first)
        if before.history == roster.history and before.links != roster.links:
            await self.survey(connection)
            roster = self.roster or roster
        needed = roster.needed(before)
        while True:
            connection.accepted([marked, waited])
            seen = self._replication(connection, last)
            if not before.history == seen.history == roster.history:
                raise StoreUnavailable(f"Redis at {connection.endpoint.address} has restarted, or is another by now.")
            if sum(offset >= before.offset + marked for _, offset in seen.in_reach) >= needed:
                return replies
            if len(seen.in_reach) < needed or time.monotonic() > deadline:
                raise self._shortfall(needed)
            await asyncio.sleep(0.002)  # `WAIT` does not block once others have made up its number.
            waited, last = await connection.exchange([packed("WAIT", needed, WAIT_MILLISECONDS), INFO])

    @property
    def grace_seconds(self) -> float:
        """For how long Redis's own settings let a replica that has lost its primary be promoted."""
        if self._lax:
            return -1
        if self.primary.down_after_seconds is not None:
            return 10 * self.primary.down_after_seconds
        if self.settings is None:
            return math.inf
        timing = self.settings.timing
        if not self.primary.clustered:
            return timing("repl-timeout")
        factor = timing("cluster-replica-validity-factor") or math.inf
        return timing("cluster-node-timeout") / 1000 * factor + timing("repl-ping-replica-period")

    def _replication(self, connection: RedisConnection, info: Any) -> Replication:
        seen = Replication.parse(connection.accepted([info])[0], self._unpromotable)
        if not seen.is_primary:
            raise StoreUnavailable(f"Redis at {connection.endpoint.address} is a replica, which takes no entries.")
        return seen

    def _shortfall(self, needed: int) -> StoreUnavailable:
        grace = self.grace_seconds
        return StoreUnavailable(
            f"Redis at {self.primary.endpoint.address} cannot reach a replica, of the {needed} that could be promoted. "
            "Play goes on when it is back"
            + (f", or has been away for {max(grace, 0):.0f} s." if math.isfinite(grace) else ".")
        )


def _roster_key(primary: Primary) -> str:
    """A key in one of a primary's slots, which every node works out alike."""
    keys = (f"counterturn:{{shard-{n}}}:replicas" for n in count())
    return next(key for key in keys if any(key_slot(key.encode()) in slots for slots in primary.slots))
