"""Whether a node takes new sockets."""

from counterturn_server.ops import limits


class AdmissionControl:
    """This throttles addresses that keep failing to join, and says when the node is draining before it stops."""

    def __init__(self) -> None:
        self.draining = False
        self.failed_joins = limits.RateLimiter(limits.FAILED_JOINS_A_SECOND, limits.FAILED_JOINS_AT_ONCE)
