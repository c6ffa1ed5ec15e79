"""The timer for a prompt that has a time limit."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from weakref import WeakMethod

from counterturn_domain.engine.commands.prompt_time_limit import prompt_is_timed
from counterturn_domain.engine.model.table import Table


@dataclass(frozen=True, eq=False)
class Timing:
    """A timing is one run of the timer, for one prompt."""

    cue: int
    seconds: int
    ends: float


class PromptTimer:
    """This times the open prompt on this node. After any stop, it starts again with the full time."""

    def __init__(self, on_timeout: Callable[[Timing], None]) -> None:
        self._on_timeout = WeakMethod(on_timeout)
        """It is weak, so that an idle table is in no reference cycle, and is freed as soon as it is evicted."""
        self.timing: Timing | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def left(self) -> float | None:
        return round(max(0, self.timing.ends - asyncio.get_running_loop().time()), 1) if self.timing else None

    def update(self, table: Table, *, answerable: bool) -> None:
        """Starts or stops the timer to suit the table. It runs only while somebody could answer."""
        if not (answerable and prompt_is_timed(table) and (on_timeout := self._on_timeout())):
            self.stop()
        elif self.timing is None or (self.timing.cue, self.timing.seconds) != (table.cue, table.clock):
            self.stop()
            loop = asyncio.get_running_loop()
            self.timing = Timing(table.cue, table.clock, loop.time() + table.clock)
            self._timer = loop.call_at(self.timing.ends, on_timeout, self.timing)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.timing = self._timer = None
