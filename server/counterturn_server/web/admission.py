"""The way in to a node: it holds back those who keep failing to join, and is shut before the node stops."""

from counterturn_server.ops import limits


class AdmissionControl:
    def __init__(self) -> None:
        self.draining = False
        self.failed_joins = limits.RateLimiter(limits.FAILED_JOINS_A_SECOND, limits.FAILED_JOINS_AT_ONCE)
