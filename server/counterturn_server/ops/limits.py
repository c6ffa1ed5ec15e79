"""What one seat, address or table may take of a node. docs/operating.md lists these with all other limits."""

import time
from collections.abc import Hashable

MESSAGE_BYTES = 64 * 2**10
NESTING = 32
MESSAGES_A_SECOND = 50
MESSAGES_AT_ONCE = 1_000
SOCKETS_A_SEAT = 100
SOCKETS_A_TABLE = 2_000
FAILED_JOINS_A_SECOND = 1.0
FAILED_JOINS_AT_ONCE = 100
TABLE_BYTES = 64 * 2**20
"""For play: what the GM sends, and what players declare in a fight."""
BUDGET_BYTES = 4 * 2**20
"""For each budget of what else guests send. `repository/budgets.py` says which there are."""
ALL_BUDGETS_BYTES = 64 * 2**20
IDLE_SECONDS = 120.0
"""After this long with nobody at it, a table leaves memory."""
BUSY_CACHE_BYTES = 256 * 2**20
BUSY_CACHE_SECONDS = 20
"""A cache is busy for this long after it is used, and then idle."""
IDLE_CACHE_BYTES = 64 * 2**20
IDLE_CACHE_SECONDS = 600
MANY_TABLES = 1_000
LEAST_CACHE_SHARE = 1 / 8
"""As a node's tables near `MANY_TABLES`, `BUSY_CACHE_SECONDS` and `IDLE_CACHE_BYTES` shrink to this share."""

_MOST_BUCKETS = 10_000


class Busy(Exception):
    """A temporary limit was reached. Nothing was done, and the same may be tried again."""


class RateLimiter:
    """A rate limiter keeps a token bucket for each recent sender."""

    def __init__(self, a_second: float, at_once: float) -> None:
        self._a_second, self._at_once = a_second, at_once
        self._spent: dict[Hashable, tuple[float, float]] = {}

    def allows(self, who: Hashable) -> bool:
        return self._owed(who, time.monotonic()) + 1 <= self._at_once

    def take(self, who: Hashable, cost: float = 1) -> bool:
        """Takes tokens from a sender's bucket. Returns False if it is empty."""
        now = time.monotonic()
        owed = self._owed(who, now)
        if owed + 1 > self._at_once:
            return False
        self._spent.pop(who, None)
        self._spent[who] = owed + cost, now
        if len(self._spent) > _MOST_BUCKETS:
            del self._spent[next(iter(self._spent))]
        return True

    def _owed(self, who: Hashable, now: float) -> float:
        owed, since = self._spent.get(who, (0, 0))
        return max(0, owed - (now - since) * self._a_second)


def too_deep(value: object, allowed: int = NESTING) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return allowed == 0 or any(too_deep(part, allowed - 1) for part in parts)
