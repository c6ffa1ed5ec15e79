"""Feeds a delayed seat from the log itself, each entry once it is old enough.

Nothing is queued. What is due follows from the entries' stored times, so every node agrees, also after a restart.
"""

import asyncio
from contextlib import suppress
from datetime import UTC, datetime

import structlog

from counterturn_domain.engine.model.seats import Seat
from counterturn_projections.audit.history import AppliedEntry, Viewer
from counterturn_projections.audit.recap import recaps
from counterturn_projections.wire.messages import Head
from counterturn_projections.wire.recap import Recap
from counterturn_server.broadcast.delayed_sockets import DelayedSockets
from counterturn_server.broadcast.outbox import CloseCode, Outbox
from counterturn_server.live.history_loading import log_at
from counterturn_server.live.subscribers import Subscriber
from counterturn_server.live.table import LiveTable
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops.limits import Busy
from counterturn_server.ops.workers import HISTORY
from counterturn_server.stores.contract import StoreUnavailable

logger = structlog.get_logger()

LOOK_SECONDS = 0.25
"""How often a feed looks at the clock and for new entries, so that play does no work for it."""


async def held_back(table: LiveTable, seat: Seat) -> LoadedLog | None:
    """The log as a delayed seat may know it now. That is None until the entry that made the seat is due."""
    log, n = table.log, table.log.head.n
    while True:
        if not log.holds(n):
            log = await log_at(table, n)
        if seat.id not in (entry := log.entry(n)).after.seats:
            return None
        if _due_in(entry, seat) <= 0:
            return log.as_of(n)
        n -= 1


def join_delayed(table: LiveTable, subscriber: Subscriber, outbox: Outbox, resuming: Head | None) -> None:
    """Adds a socket of a delayed seat. Its snapshot follows once one is due."""
    seat = subscriber.seat_at(table.log.table)
    sockets = table.clients.join_delayed(table.log.table, subscriber, outbox, resuming)
    if sockets.feeding is None:
        sockets.feeding = asyncio.create_task(DelayedFeed(table, seat, sockets).run())


class DelayedFeed:
    """A delayed feed follows a table's log at a distance, for all of one seat's sockets on this node."""

    def __init__(self, table: LiveTable, seat: Seat, sockets: DelayedSockets) -> None:
        self._table = table
        self._seat = seat
        self._sockets = sockets
        self._source = table.log
        """The log that the last entry was taken from. It outlasts its encounter, until that has all been shown."""

    async def run(self) -> None:
        """Runs until it is cancelled, which its last socket does by leaving."""
        sockets = self._sockets
        while True:
            sockets.changed.clear()
            try:
                pause = await self._catch_up()
            except (StoreUnavailable, Busy):
                pause = LOOK_SECONDS
            except Exception:
                logger.exception("cannot feed a delayed seat", to=self._seat.id)
                return sockets.disconnect_all(CloseCode.INTERNAL)
            with suppress(TimeoutError):
                async with asyncio.timeout(pause):
                    await sockets.changed.wait()

    async def _catch_up(self) -> float:
        """Sends all that is due. Returns the seconds until more may be."""
        sockets, work = self._sockets, self._table.repository.work
        sockets.shown = sockets.shown or await held_back(self._table, self._seat)
        while shown := sockets.shown:
            await self._keep_up_recap(shown)
            await self._welcome_newcomers(shown)
            if (n := shown.head.n + 1) > self._table.log.head.n:
                break
            if self._table.log.holds(n):
                self._source = self._table.log
            elif not self._source.holds(n):
                self._source = await log_at(self._table, n)
            if (seconds := _due_in(self._source.entry(n), self._seat)) > 0:
                return min(seconds, LOOK_SECONDS)
            log = self._source.as_of(n)
            sockets.send(await work.run(log.table.encounter, sockets.step, log))
            await asyncio.sleep(0)  # A burst of entries must not keep the loop to itself.
        return LOOK_SECONDS

    async def _keep_up_recap(self, shown: LoadedLog) -> None:
        """Sends the recap of a fight that has ended in the log as it is shown. Only an undo can change that."""
        state, sockets = shown.table.encounter, self._sockets
        is_over = state.phase == "ended" or (state.phase == "exploring" and state.fights_over > 0)
        stands_for = (shown.header.first, state.fights_over, shown.table.undone) if is_over else None
        if stands_for == sockets.recap_stands_for:
            return
        found: tuple[Recap, ...] = ()
        if is_over:
            whole = shown if shown.whole else (await log_at(self._table, shown.head.n)).as_of(shown.head.n)
            found = await HISTORY.run(
                self._table.repository.table, lambda: recaps(Viewer(whole.history, self._seat), 1)
            )
        sockets.recap_stands_for = stands_for
        sockets.send_recap(found[0] if found else None)

    async def _welcome_newcomers(self, shown: LoadedLog) -> None:
        """A head that is not yet due is taken on trust, since any answer would say something of the log ahead."""
        sockets, repository = self._sockets, self._table.repository
        for outbox, head in list(sockets.newcomers.items()):
            diverged = head is not None and head.n <= shown.head.n and not (head.n > 0 and await repository.holds(head))
            asides = sockets.outboxes.get(outbox, False)  # It may have left meanwhile.
            sockets.admit(outbox, await repository.work.run_heavy(sockets.welcome, shown, diverged, asides))


def _due_in(entry: AppliedEntry, seat: Seat) -> float:
    return seat.delay - (datetime.now(UTC) - entry.time).total_seconds()
