"""Times the open prompt on this node. Whatever stops it, it starts again from the top."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from counterturn_domain.engine.commands.prompt_time_limit import prompt_is_timed
from counterturn_domain.engine.model.table import Table


@dataclass(frozen=True, eq=False)
class Timing:
    """One timing of one prompt."""

    cue: int
    seconds: int
    ends: float


class PromptTimer:
    def __init__(self) -> None:
        self.timing: Timing | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def left(self) -> float | None:
        return round(max(0, self.timing.ends - asyncio.get_running_loop().time()), 1) if self.timing else None

    def follow(self, table: Table, on_timeout: Callable[[Timing], None], *, watched: bool) -> None:
        """`on_timeout` is kept only while the clock runs, so that an idle table is in no cycle and is freed at once."""
        if not (watched and prompt_is_timed(table)):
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
