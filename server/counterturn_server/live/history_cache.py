"""How much of its past a live table holds: all of it while somebody looks back, and little otherwise."""

import asyncio
import math
import time

from counterturn_server.log.loaded import LoadedLog

LOOKING_BACK_SECONDS = 600.0


class HistoryCache:
    def __init__(self) -> None:
        self.earlier: LoadedLog | None = None
        """The earlier encounter that was last asked for."""
        self.reading = asyncio.Lock()
        self._used = -math.inf

    @property
    def wanted(self) -> bool:
        return self.reading.locked() or time.monotonic() - self._used < LOOKING_BACK_SECONDS

    def note_use(self) -> None:
        self._used = time.monotonic()
