"""Where a table's work is done: on the event loop while it is light, and otherwise on a worker."""

from collections.abc import Callable
from time import perf_counter
from typing import TypeVar, TypeVarTuple

from counterturn_domain.engine.model.state import Encounter
from counterturn_server.ops import workers

Arguments = TypeVarTuple("Arguments")
Result = TypeVar("Result")

LIGHT_TILES = 1_600
LIGHT_WALLS = 500
LIGHT_COMBATANTS = 24
SLOW_SECONDS = 0.025
"""Work is slow if it takes this long: one piece, or many with hardly a pause, as when 100 sockets ask at once."""
PAUSE_WORTH = 4
"""A pause makes up for this many times its length in work."""
AFTER_SLOW_WORK = 50
"""After slow work, this many pieces go to a worker."""

_SCRIPTED = ("abilities.", "spells.", "conditions.")


def is_light(state: Encounter) -> bool:
    """Whether an encounter is small, and has none of the group's own abilities, which can set each other off."""
    plan = state.board.plan
    return (
        plan.width * plan.height <= LIGHT_TILES
        and len(plan.solid) + len(plan.walls) + len(plan.doors) + len(plan.windows) <= LIGHT_WALLS
        and len(state.fighters) <= LIGHT_COMBATANTS
        and not (state.private and any(key.startswith(_SCRIPTED) for key in state.private))
    )


class TableWork:
    """This does one table's work, and keeps track of how long it takes.

    A table that is light and quick is spared the trip to a worker, which costs 25 µs or more and may mean a wait.
    """

    def __init__(self, table: str) -> None:
        self._table = table
        self._wary_for = 0
        self._busy_seconds = self._ended = 0.0

    def is_quick(self, state: Encounter) -> bool:
        """Whether work on this encounter may be done on the event loop."""
        return not self._wary_for and is_light(state)

    async def run(self, state: Encounter, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Calls `work`, whose cost follows from the encounter."""
        if self.is_quick(state):
            return self.timed(work, *arguments)
        self._wary_for = max(0, self._wary_for - 1)
        return await self.run_heavy(lambda: self.timed(work, *arguments))

    async def run_heavy(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Calls `work`, which may be heavy in any encounter."""
        return await workers.PLAY.run(self._table, lambda: work(*arguments))

    def timed(self, work: Callable[[*Arguments], Result], *arguments: *Arguments) -> Result:
        """Calls `work` here and now, and notes if it was slow."""
        began = perf_counter()
        try:
            return work(*arguments)
        finally:
            carried = max(0.0, self._busy_seconds - PAUSE_WORTH * (began - self._ended))
            self._ended = perf_counter()
            self._busy_seconds = carried + self._ended - began
            if self._busy_seconds > SLOW_SECONDS:
                self._wary_for, self._busy_seconds = AFTER_SLOW_WORK, 0
