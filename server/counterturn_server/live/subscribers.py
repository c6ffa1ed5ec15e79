"""The sockets that are open at one table on this node, and whose they are."""

from collections import Counter
from dataclasses import dataclass

from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_projections.wire.messages import Aside, Online
from counterturn_server.broadcast.broadcaster import seat_of
from counterturn_server.broadcast.framing import encoded
from counterturn_server.broadcast.outbox import Outbox
from counterturn_server.live.prompt_timer import Timing
from counterturn_server.ops import limits
from counterturn_server.repository.links import SIGNED_OUT, Credential


@dataclass(slots=True)
class Subscriber:
    """A subscriber is one socket at a table: who opened it, and what it asked to be sent."""

    credential: Credential
    asides: bool = False
    """Whether it wants the messages that are not logged: presence, countdowns, outages and pointing."""
    viewing: str | None = None
    """The seat that the GM is looking through."""
    browser: str = ""
    lean: bool = False
    """Whether it wants short menus, and to be told what its side sees."""
    story_to: int = 0
    """The entry up to which it held the story as it joined."""
    countdown: Timing | None = None
    """The countdown that it was last sent."""

    @property
    def seat(self) -> str:
        """The seat whose view it is sent."""
        return self.viewing or self.credential.seat

    @property
    def online(self) -> Online:
        return Online(self.credential.seat, self.credential.device, self.browser)

    def seat_at(self, table: Table) -> Seat:
        """The seat whose view it is sent. Raises once it has none."""
        seat = seat_of(table, self.seat)
        if seat is None or not self.credential.opens(table):
            raise Rejected("forbidden", SIGNED_OUT)
        return seat


class Subscribers:
    """This holds a table's subscribers by their outboxes, limits their number, and sends them asides."""

    def __init__(self) -> None:
        self.by_outbox: dict[Outbox, Subscriber] = {}
        self._count_by_seat = Counter[str]()

    def signed_out(self, table: Table) -> list[tuple[Outbox, Subscriber]]:
        """The sockets whose secret no longer opens a seat."""
        return [
            (outbox, subscriber)
            for outbox, subscriber in self.by_outbox.items()
            if not subscriber.credential.opens(table)
        ]

    def require_space(self, subscriber: Subscriber, seat: Seat) -> None:
        """Raises `Busy` if there is no room for one more. The table's limit turns away spectators only."""
        if seat.role == "spectator" and len(self.by_outbox) >= limits.SOCKETS_A_TABLE:
            raise limits.Busy(f"A table may be open on {limits.SOCKETS_A_TABLE:,} screens at once.")
        if self._count_by_seat[subscriber.seat] >= limits.SOCKETS_A_SEAT:
            raise limits.Busy(f"A seat may be open on {limits.SOCKETS_A_SEAT:,} screens at once. Close one.")

    def add(self, outbox: Outbox, subscriber: Subscriber) -> None:
        self.by_outbox[outbox] = subscriber
        self._count_by_seat[subscriber.seat] += 1

    def remove(self, outbox: Outbox) -> Subscriber | None:
        """Returns None if it has been removed already."""
        if subscriber := self.by_outbox.pop(outbox, None):
            self._count_by_seat[subscriber.seat] -= 1
            if not self._count_by_seat[subscriber.seat]:
                del self._count_by_seat[subscriber.seat]
        return subscriber

    def send(self, outbox: Outbox, aside: Aside) -> None:
        if self.by_outbox[outbox].asides:
            outbox.post(encoded(aside))

    def send_to_all(self, aside: Aside) -> None:
        message = encoded(aside)
        for outbox, subscriber in self.by_outbox.items():
            if subscriber.asides:
                outbox.post(message)
