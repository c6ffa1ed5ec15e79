"""How much history a live table keeps in memory: all while somebody reads it, and little otherwise."""

import asyncio
import math
import time

from counterturn_server.live.recaps import RecapCache
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops.freeing import free_gradually

KEEP_SECONDS = 600.0


class HistoryCache:
    """This records when a table's history was last asked for, and holds one earlier encounter."""

    def __init__(self) -> None:
        self.earlier: LoadedLog | None = None
        """The earlier encounter that was last asked for."""
        self.recaps = RecapCache()
        self.reading = asyncio.Lock()
        self._used = -math.inf

    @property
    def wanted(self) -> bool:
        return self.reading.locked() or time.monotonic() - self._used < KEEP_SECONDS

    def keep_earlier(self, log: LoadedLog | None) -> None:
        if self.earlier:
            free_gradually(self.earlier.entries)
        self.earlier = log

    def note_use(self) -> None:
        self._used = time.monotonic()
