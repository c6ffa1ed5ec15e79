"""A table in play on this node: decide, store, and only then tell."""

import asyncio
import math
from collections.abc import Callable

import structlog

from counterturn_domain.engine.dice_keys import Keys
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Chain, Forgotten, Table
from counterturn_projections.wire.messages import Head, Refusal
from counterturn_server.broadcast.broadcaster import NO_SEAT, Gallery
from counterturn_server.broadcast.outbox import Outbox, Parting, encoded
from counterturn_server.live.history_cache import Hindsight
from counterturn_server.live.presence import Guest, Room
from counterturn_server.live.prompt_timer import Clock, Run
from counterturn_server.live.sight_queries import SightCache
from counterturn_server.log.decisions import GM, Decision, Result, new_id, on_expiry, on_lost_keys
from counterturn_server.log.loaded import Chronicle
from counterturn_server.ops import limits, metrics
from counterturn_server.repository.capacity import Full, require_room
from counterturn_server.repository.tables import Archive, Diverged
from counterturn_server.stores.contract import StoreAway

logger = structlog.get_logger()

RETRY_SECONDS = 0.5
DELETED = Refusal(None, "forbidden", "The host has deleted this table.")
RESTORED = "This table was restored from a backup, or imported."
CHECK_THE_SEATS = "Check the seats and their devices: any that you ended after that point may be back."

Decide = Callable[[Chronicle, Keys], Decision | Result]


class LiveTable:
    def __init__(self, archive: Archive, chronicle: Chronicle) -> None:
        self.archive = archive
        self.chronicle = chronicle
        self._keys: Keys | None = None
        self._keys_match: dict[Chain, str] | None = None
        """The commitments that the keys are known to be for."""
        self._loss = ""
        """Why the dice keys must be replaced, if the store has lost entries. Empty otherwise."""
        self._rekeyed = False
        """The keys that were loaded have been replaced. Any guest can say that entries were lost, but only once."""
        self._restored = False
        self.hindsight = Hindsight()
        self.sight = SightCache()
        self.allowances = limits.Allowances(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)
        self.room = Room(archive.whisper)
        self.news = asyncio.Event()
        """While the bot plays anybody: set by each entry, and whenever somebody comes or goes."""
        self._gallery = Gallery()
        self._clock = Clock()
        self._expiring: set[asyncio.Task[None]] = set()
        self._queue = asyncio.Lock()  # It is fair: commands are taken in the order that they came.
        self._heard_of: float = 0
        self._stirred = asyncio.Event()

    @property
    def in_use(self) -> bool:
        return self.room.watched or self._queue.locked() or bool(self._loss)

    async def join(self, guest: Guest, outbox: Outbox, resuming: Head | None) -> None:
        async with self._queue:
            await self._catch_up()
            seat = guest.seat_at(self.chronicle.table)
            self.room.require_space(guest, seat)
            diverged = resuming is not None and not await self._has_seen(resuming)
            if diverged and not self._rekeyed:
                self._loss = "A device was shown entries that this table's log no longer holds."
            await self._dice_keys()
            self._gallery.join(self.chronicle, guest.seat_at(self.chronicle.table), outbox, diverged)
            self.room.enter(outbox, guest)
            self._keep_time()

    def leave(self, seat: str, outbox: Outbox) -> None:
        self._gallery.leave(seat, outbox)
        self.room.leave(outbox)
        self._keep_time()

    def close(self) -> None:
        """The table has been deleted."""
        self._clock.stop()
        self._gallery.dismiss_all(Parting.FORBIDDEN, encoded(DELETED))

    async def submit(self, seat: str, id: str, decide: Decide) -> Result:
        """Takes a command once, or gives its first result."""
        async with self._queue:
            while True:
                keys = await self._dice_keys()
                outcome: Decision | Result | Rejected
                try:
                    outcome = decide(self.chronicle, keys)
                    if isinstance(outcome, Decision):
                        require_room(self.archive, outcome)
                except Rejected as rejected:
                    outcome = rejected
                except Forgotten:
                    await self._recall()
                    continue
                if isinstance(outcome, Decision) and await self._store(outcome):
                    return outcome.result

                # Nothing was stored. The command may be a repeat, or this node may be behind another.
                was_behind = await self._catch_up()
                if first := await self.archive.result(seat, id):
                    await self._catch_up()
                    return first
                if was_behind:
                    continue
                if isinstance(outcome, Result):
                    return outcome
                raise outcome if isinstance(outcome, Rejected) else StoreAway("The store turned an entry down.")

    async def current(self) -> Table:
        """With all that other nodes have appended."""
        async with self._queue:
            await self._catch_up()
        return self.chronicle.table

    async def make_whole(self, begun: Chronicle | None) -> None:
        """Takes up the whole log, of which most may have been read already."""
        async with self._queue:
            await self._catch_up()
            await self._recall(begun)

    async def shorten(self) -> None:
        """Goes on from the checkpoint, unless somebody has begun to look back meanwhile."""
        async with self._queue:
            resumed = await self.archive.resume()
            if resumed and resumed.head == self.chronicle.head and not self.hindsight.wanted:
                self.chronicle = resumed

    def stir(self, n: float = math.inf) -> None:
        """The store has grown to entry `n`, or to who knows where."""
        if n > self.chronicle.head.n:
            self._heard_of = max(self._heard_of, n)
            self._stirred.set()

    def note_restore(self) -> None:
        """A backup has been written over this table in the store."""
        self._restored = True
        self.stir()

    async def follow(self) -> None:
        """Shows what other nodes append, until cancelled."""
        while await self._stirred.wait():
            try:
                async with self._queue:
                    self._stirred.clear()
                    heard_of, self._heard_of = self._heard_of, 0
                    if heard_of > self.chronicle.head.n:
                        await self._catch_up()
                    await self._mend()
            except StoreAway:
                self._mark_outage(True)
                await asyncio.sleep(RETRY_SECONDS)
                self.stir()
            except Rejected:
                pass  # It has been deleted, and everybody told.
            except Exception:
                logger.exception("cannot follow the log", table=self.archive.table)
                self._gallery.dismiss_all(Parting.INTERNAL)

    async def _mend(self) -> None:
        if self._restored:
            await self.archive.weigh()
            self._loss, self._restored = RESTORED, False
        if self._loss:
            await self._dice_keys()
        if self.room.outage:
            await self.archive.probe()
            self._mark_outage(False)

    def _mark_outage(self, away: bool) -> None:
        """An outage is not held against whoever was trying to answer: the clock starts again after it."""
        self.room.show_outage(away)
        self._keep_time()

    async def _has_seen(self, head: Head) -> bool:
        latest = self.chronicle.head
        return head == latest or (0 < head.n < latest.n and await self.archive.holds(head))

    async def _store(self, decision: Decision) -> bool:
        try:
            stored = await self.archive.append(decision, after=self.chronicle.head)
        except StoreAway:
            self.stir()  # It may be stored after all.
            self._mark_outage(True)
            raise
        if stored:
            self._keys, self._keys_match = decision.keys, decision.chronicle.table.commitments
            self.room.show_outage(False)
            self._advance(decision.chronicle)
        else:
            metrics.conflicts.inc()
        return stored

    async def _catch_up(self) -> bool:
        """Whether there was anything to catch up on."""
        before = self.chronicle
        try:
            async for chronicle in self.archive.since(before):
                self._advance(chronicle)
        except Diverged:
            await self._reload()
        return self.chronicle is not before

    async def _recall(self, begun: Chronicle | None = None) -> None:
        """Swaps the chronicle for its whole self, unless the store turns out to have lost entries."""
        self.hindsight.note_use()
        try:
            self.chronicle = await self.archive.recall(self.chronicle, begun)
        except Diverged:
            await self._reload()

    async def _reload(self) -> None:
        if await self.archive.listing() is None:
            self.close()
            raise Rejected("forbidden", DELETED.text)
        had = self.chronicle.head.n
        logger.warning("the store has lost entries", table=self.archive.table, had=had)
        self._gallery.dismiss_all(Parting.RESTART)
        self._clock.stop()
        self.chronicle, self.hindsight.earlier = await self.archive.load(), None
        await self.archive.weigh()
        self._loss = f"The store has lost part of this table's log, which had reached entry {had}."
        self.stir()

    async def _dice_keys(self) -> Keys:
        """The keys that the table is committed to. If they are lost, a logged rekeying commits it to new ones."""
        while (keys := self._committed_keys()) is None:
            self._keys, self._keys_match = await self.archive.keys(), None
            if self._committed_keys() or await self._catch_up():
                continue
            if await self._store(on_lost_keys(self.chronicle, f"{self._loss or RESTORED} {CHECK_THE_SEATS}")):
                self._loss, self._rekeyed = "", True
                logger.warning("dice keys were lost, and are replaced", table=self.archive.table)
        return keys

    def _committed_keys(self) -> Keys | None:
        keys = None if self._loss else self._keys
        commitments = self.chronicle.table.commitments
        return keys if keys and (commitments is self._keys_match or keys.commitments() == commitments) else None

    def _advance(self, chronicle: Chronicle) -> None:
        reseated, self.chronicle = chronicle.table.seats is not self.chronicle.table.seats, chronicle
        for outbox, guest in self.room.signed_out(chronicle.table) if reseated else ():
            self._gallery.leave(guest.seat, outbox)
            self.room.leave(outbox)
            outbox.close(Parting.FORBIDDEN, encoded(NO_SEAT))
        self._gallery.show(chronicle)
        self._keep_time()

    def _keep_time(self) -> None:
        if self.chronicle.table.bots:
            self.news.set()
        self._clock.follow(self.chronicle.table, self._ring, watched=self.room.watched and not self.room.outage)
        self.room.show_clock(self.chronicle.table, self._clock)

    def _ring(self, run: Run) -> None:
        expiring = asyncio.create_task(self._expire(run))
        self._expiring.add(expiring)
        expiring.add_done_callback(self._expiring.discard)

    async def _expire(self, run: Run) -> None:
        id = new_id()

        def expiry(chronicle: Chronicle, keys: Keys) -> Decision | Result:
            return on_expiry(chronicle, keys, id, run.cue) if self._clock.run is run else Result(None)

        try:
            await self.submit(GM, id, expiry)
        except StoreAway:
            self.stir()
            self._mark_outage(True)
        except Full:
            pass
        except Exception:
            logger.exception("cannot expire a prompt", table=self.archive.table)
