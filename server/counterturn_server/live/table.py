"""A table in play on this node: decide, store, and only then tell."""

import asyncio
import math
from collections.abc import Callable

import structlog

from counterturn_domain.engine.dice_keys import Keys
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import HistoryNotLoaded, KeyKind, Table
from counterturn_projections.wire.messages import Head, Refusal
from counterturn_server.broadcast.broadcaster import NO_SEAT, Broadcaster
from counterturn_server.broadcast.outbox import CloseCode, Outbox, encoded
from counterturn_server.live.history_cache import HistoryCache
from counterturn_server.live.presence import Subscriber, TablePresence
from counterturn_server.live.prompt_timer import PromptTimer, Timing
from counterturn_server.live.sight_queries import SightCache
from counterturn_server.log.decisions import GM, CommandResult, Decision, new_id, on_expiry, on_lost_keys
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops import limits, metrics
from counterturn_server.repository.capacity import TableFull, require_room
from counterturn_server.repository.tables import Diverged, TableRepository
from counterturn_server.stores.contract import StoreUnavailable

logger = structlog.get_logger()

RETRY_SECONDS = 0.5
DELETED = Refusal(None, "forbidden", "The host has deleted this table.")
RESTORED = "This table was restored from a backup, or imported."
CHECK_THE_SEATS = "Check the seats and their devices: any that you ended after that point may be back."

Decide = Callable[[LoadedLog, Keys], Decision | CommandResult]


class LiveTable:
    def __init__(self, repository: TableRepository, log: LoadedLog) -> None:
        self.repository = repository
        self.log = log
        self._keys: Keys | None = None
        self._keys_match: dict[KeyKind, str] | None = None
        """The commitments that the keys are known to be for."""
        self._loss = ""
        """Why the dice keys must be replaced, if the store has lost entries. Empty otherwise."""
        self._rekeyed = False
        """The keys that were loaded have been replaced. Any guest can say that entries were lost, but only once."""
        self._restored = False
        self.history_cache = HistoryCache()
        self.sight = SightCache()
        self.rate_limiter = limits.RateLimiter(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)
        self.presence = TablePresence(repository.publish)
        self.changed = asyncio.Event()
        """While the bot plays anybody: set by each entry, and whenever somebody comes or goes."""
        self._broadcaster = Broadcaster()
        self._timer = PromptTimer()
        self._expiring: set[asyncio.Task[None]] = set()
        self._queue = asyncio.Lock()  # It is fair: commands are taken in the order that they came.
        self._heard_of: float = 0
        self._woken = asyncio.Event()

    @property
    def in_use(self) -> bool:
        return self.presence.watched or self._queue.locked() or bool(self._loss)

    async def join(self, subscriber: Subscriber, outbox: Outbox, resuming: Head | None) -> None:
        async with self._queue:
            await self._catch_up()
            seat = subscriber.seat_at(self.log.table)
            self.presence.require_space(subscriber, seat)
            diverged = resuming is not None and not await self._has_seen(resuming)
            if diverged and not self._rekeyed:
                self._loss = "A device was shown entries that this table's log no longer holds."
            await self._dice_keys()
            self._broadcaster.join(self.log, subscriber.seat_at(self.log.table), outbox, diverged)
            self.presence.enter(outbox, subscriber)
            self._update_timer()

    def leave(self, seat: str, outbox: Outbox) -> None:
        self._broadcaster.leave(seat, outbox)
        self.presence.leave(outbox)
        self._update_timer()

    def close(self) -> None:
        """The table has been deleted."""
        self._timer.stop()
        self._broadcaster.disconnect_all(CloseCode.FORBIDDEN, encoded(DELETED))

    async def submit(self, seat: str, id: str, decide: Decide) -> CommandResult:
        """Takes a command once, or gives its first result."""
        async with self._queue:
            while True:
                keys = await self._dice_keys()
                outcome: Decision | CommandResult | Rejected
                try:
                    outcome = decide(self.log, keys)
                    if isinstance(outcome, Decision):
                        require_room(self.repository, outcome)
                except Rejected as rejected:
                    outcome = rejected
                except HistoryNotLoaded:
                    await self._load_whole()
                    continue
                if isinstance(outcome, Decision) and await self._store(outcome):
                    return outcome.result

                # Nothing was stored. The command may be a repeat, or this node may be behind another.
                was_behind = await self._catch_up()
                if first := await self.repository.result(seat, id):
                    await self._catch_up()
                    return first
                if was_behind:
                    continue
                if isinstance(outcome, CommandResult):
                    return outcome
                raise outcome if isinstance(outcome, Rejected) else StoreUnavailable("The store turned an entry down.")

    async def current(self) -> Table:
        """With all that other nodes have appended."""
        async with self._queue:
            await self._catch_up()
        return self.log.table

    async def load_history(self, begun: LoadedLog | None) -> None:
        """Takes up the whole log, of which most may have been read already."""
        async with self._queue:
            await self._catch_up()
            await self._load_whole(begun)

    async def unload_history(self) -> None:
        """Goes on from the checkpoint, unless somebody has begun to look back meanwhile."""
        async with self._queue:
            resumed = await self.repository.load_from_checkpoint()
            if resumed and resumed.head == self.log.head and not self.history_cache.wanted:
                self.log = resumed

    def wake(self, n: float = math.inf) -> None:
        """The store has grown to entry `n`, or to who knows where."""
        if n > self.log.head.n:
            self._heard_of = max(self._heard_of, n)
            self._woken.set()

    def note_restore(self) -> None:
        """A backup has been written over this table in the store."""
        self._restored = True
        self.wake()

    async def follow(self) -> None:
        """Shows what other nodes append, until cancelled."""
        while await self._woken.wait():
            try:
                async with self._queue:
                    self._woken.clear()
                    heard_of, self._heard_of = self._heard_of, 0
                    if heard_of > self.log.head.n:
                        await self._catch_up()
                    await self._recover()
            except StoreUnavailable:
                self._mark_outage(True)
                await asyncio.sleep(RETRY_SECONDS)
                self.wake()
            except Rejected:
                pass  # It has been deleted, and everybody told.
            except Exception:
                logger.exception("cannot follow the log", table=self.repository.table)
                self._broadcaster.disconnect_all(CloseCode.INTERNAL)

    async def _recover(self) -> None:
        if self._restored:
            await self.repository.load_sizes()
            self._loss, self._restored = RESTORED, False
        if self._loss:
            await self._dice_keys()
        if self.presence.outage:
            await self.repository.probe()
            self._mark_outage(False)

    def _mark_outage(self, away: bool) -> None:
        """An outage is not held against whoever was trying to answer: the clock starts again after it."""
        self.presence.show_outage(away)
        self._update_timer()

    async def _has_seen(self, head: Head) -> bool:
        latest = self.log.head
        return head == latest or (0 < head.n < latest.n and await self.repository.holds(head))

    async def _store(self, decision: Decision) -> bool:
        try:
            stored = await self.repository.append(decision, after=self.log.head)
        except StoreUnavailable:
            self.wake()  # It may be stored after all.
            self._mark_outage(True)
            raise
        if stored:
            self._keys, self._keys_match = decision.keys, decision.log.table.commitments
            self.presence.show_outage(False)
            self._advance(decision.log)
        else:
            metrics.conflicts.inc()
        return stored

    async def _catch_up(self) -> bool:
        """Whether there was anything to catch up on."""
        before = self.log
        try:
            async for log in self.repository.since(before):
                self._advance(log)
        except Diverged:
            await self._reload()
        return self.log is not before

    async def _load_whole(self, begun: LoadedLog | None = None) -> None:
        """Swaps the log for its whole self, unless the store turns out to have lost entries."""
        self.history_cache.note_use()
        try:
            self.log = await self.repository.load_whole(self.log, begun)
        except Diverged:
            await self._reload()

    async def _reload(self) -> None:
        if await self.repository.listing() is None:
            self.close()
            raise Rejected("forbidden", DELETED.text)
        had = self.log.head.n
        logger.warning("the store has lost entries", table=self.repository.table, had=had)
        self._broadcaster.disconnect_all(CloseCode.RESTART)
        self._timer.stop()
        self.log, self.history_cache.earlier = await self.repository.load(), None
        await self.repository.load_sizes()
        self._loss = f"The store has lost part of this table's log, which had reached entry {had}."
        self.wake()

    async def _dice_keys(self) -> Keys:
        """The keys that the table is committed to. If they are lost, a logged rekeying commits it to new ones."""
        while (keys := self._committed_keys()) is None:
            self._keys, self._keys_match = await self.repository.keys(), None
            if self._committed_keys() or await self._catch_up():
                continue
            if await self._store(on_lost_keys(self.log, f"{self._loss or RESTORED} {CHECK_THE_SEATS}")):
                self._loss, self._rekeyed = "", True
                logger.warning("dice keys were lost, and are replaced", table=self.repository.table)
        return keys

    def _committed_keys(self) -> Keys | None:
        keys = None if self._loss else self._keys
        commitments = self.log.table.commitments
        return keys if keys and (commitments is self._keys_match or keys.commitments() == commitments) else None

    def _advance(self, log: LoadedLog) -> None:
        reseated, self.log = log.table.seats is not self.log.table.seats, log
        for outbox, subscriber in self.presence.signed_out(log.table) if reseated else ():
            self._broadcaster.leave(subscriber.seat, outbox)
            self.presence.leave(outbox)
            outbox.close(CloseCode.FORBIDDEN, encoded(NO_SEAT))
        self._broadcaster.show(log)
        self._update_timer()

    def _update_timer(self) -> None:
        if self.log.table.bots:
            self.changed.set()
        self._timer.follow(self.log.table, self._on_timeout, watched=self.presence.watched and not self.presence.outage)
        self.presence.show_clock(self.log.table, self._timer)

    def _on_timeout(self, timing: Timing) -> None:
        expiring = asyncio.create_task(self._expire(timing))
        self._expiring.add(expiring)
        expiring.add_done_callback(self._expiring.discard)

    async def _expire(self, timing: Timing) -> None:
        id = new_id()

        def expiry(log: LoadedLog, keys: Keys) -> Decision | CommandResult:
            return on_expiry(log, keys, id, timing.cue) if self._timer.timing is timing else CommandResult(None)

        try:
            await self.submit(GM, id, expiry)
        except StoreUnavailable:
            self.wake()
            self._mark_outage(True)
        except TableFull:
            pass
        except Exception:
            logger.exception("cannot expire a prompt", table=self.repository.table)
