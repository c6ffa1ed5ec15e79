"""Times the open prompt on this node. Whatever stops it, it starts again from the top."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from counterturn_domain.engine.commands.prompt_time_limit import on_the_clock
from counterturn_domain.engine.model.table import Table


@dataclass(frozen=True, eq=False)
class Run:
    """One timing of one prompt."""

    cue: int
    seconds: int
    ends: float


class Clock:
    def __init__(self) -> None:
        self.run: Run | None = None
        self._timer: asyncio.TimerHandle | None = None

    @property
    def left(self) -> float | None:
        return round(max(0, self.run.ends - asyncio.get_running_loop().time()), 1) if self.run else None

    def follow(self, table: Table, ring: Callable[[Run], None], *, watched: bool) -> None:
        """`ring` is kept only while the clock runs, so that an idle table is in no cycle and is freed at once."""
        if not (watched and on_the_clock(table)):
            self.stop()
        elif self.run is None or (self.run.cue, self.run.seconds) != (table.cue, table.clock):
            self.stop()
            loop = asyncio.get_running_loop()
            self.run = Run(table.cue, table.clock, loop.time() + table.clock)
            self._timer = loop.call_at(self.run.ends, ring, self.run)

    def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self.run = self._timer = None
