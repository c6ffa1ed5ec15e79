"""The countdown that players see while a prompt is timed."""

from collections.abc import Iterable

from counterturn_domain.engine.model.table import Table
from counterturn_projections.audience import audience_of
from counterturn_projections.views.table import may_know_of_prompt
from counterturn_projections.wire.messages import Countdown
from counterturn_server.broadcast.broadcaster import seat_of
from counterturn_server.broadcast.framing import encoded
from counterturn_server.broadcast.outbox import Outbox
from counterturn_server.live.prompt_timer import PromptTimer, Timing
from counterturn_server.live.subscribers import Subscribers


class CountdownSender:
    """This sends the time that is left to the sockets that may know of the prompt, when its timing changes."""

    def __init__(self, subscribers: Subscribers) -> None:
        self._subscribers = subscribers
        self._newcomers: list[Outbox] = []
        self._shown: tuple[Table, Timing] | None = None
        """The running countdown as it was last shown, to all but the newcomers."""

    def add_newcomer(self, outbox: Outbox) -> None:
        self._newcomers.append(outbox)

    def show(self, table: Table, timer: PromptTimer) -> None:
        was, self._shown = self._shown, (table, timer.timing) if timer.timing else None
        if was or timer.timing:
            same = was and was[0] is table and was[1] is timer.timing
            self._send(self._newcomers if same else self._subscribers.by_outbox, table, timer)
        self._newcomers.clear()

    def _send(self, outboxes: Iterable[Outbox], table: Table, timer: PromptTimer) -> None:
        timings: dict[str, Timing | None] = {}
        running, stopped = encoded(Countdown(timer.left)), encoded(Countdown(None))
        for outbox in outboxes:
            subscriber = self._subscribers.by_outbox[outbox]
            if subscriber.asides and (seat := seat_of(table, subscriber.seat)):
                if seat.id not in timings:
                    knows = timer.timing and may_know_of_prompt(table.encounter, audience_of(table, seat))
                    timings[seat.id] = timer.timing if knows else None
                if timings[seat.id] is not subscriber.countdown:
                    subscriber.countdown = timings[seat.id]
                    outbox.post(running if subscriber.countdown else stopped)
