"""The path of every command at a live table: decide, store, and only then show."""

from collections.abc import Callable

import structlog

from counterturn_domain.engine.dice_keys import Keys
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import HistoryNotLoaded
from counterturn_server.live.dice_key_cache import RESTORED_REASON, DiceKeyCache
from counterturn_server.live.synced_log import SyncedLog
from counterturn_server.log.decisions import CommandResult, Decision, on_lost_keys
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.repository.capacity import require_room
from counterturn_server.stores.contract import StoreUnavailable

logger = structlog.get_logger()

CHECK_THE_SEATS = "Check the seats and their devices: any that you ended after that point may be back."

Decide = Callable[[LoadedLog, Keys], Decision | CommandResult]


class CommandQueue:
    """This takes a table's commands one at a time, and decides one again if another node appended first."""

    def __init__(self, synced: SyncedLog, keys: DiceKeyCache) -> None:
        self._synced = synced
        self._keys = keys

    async def submit(self, seat: str, id: str, decide: Decide, *, heavy: bool = False) -> CommandResult:
        """Decides a command and stores its entry. A command that is sent again gets its first result.

        `decide` may be called on a worker, and always is if it may be `heavy` however small the encounter.
        """
        synced, work = self._synced, self._synced.repository.work
        async with synced.lock:
            while True:
                keys = await self.dice_keys()
                outcome: Decision | CommandResult | Rejected
                try:
                    if heavy:
                        outcome = await work.run_heavy(decide, synced.log, keys)
                    else:
                        outcome = await work.run(synced.log.table.encounter, decide, synced.log, keys)
                    if isinstance(outcome, Decision):
                        require_room(synced.repository, outcome)
                except Rejected as rejected:
                    outcome = rejected
                except HistoryNotLoaded:
                    await synced.load_whole()
                    continue
                if isinstance(outcome, Decision) and await synced.append(outcome):
                    return outcome.result

                # Nothing was stored. The command may be a repeat, or this node may be behind another.
                was_behind = await synced.catch_up()
                if first := await synced.repository.result(seat, id):
                    await synced.catch_up()
                    return first
                if was_behind:
                    continue
                if isinstance(outcome, CommandResult):
                    return outcome
                raise outcome if isinstance(outcome, Rejected) else StoreUnavailable("The store turned an entry down.")

    async def dice_keys(self) -> Keys:
        """The keys that the table is committed to. If they are lost, a logged rekeying commits it to new ones.

        The caller holds the log's lock.
        """
        synced, cache = self._synced, self._keys
        while (keys := cache.usable_at(synced.log.table)) is None:
            cache.put(await synced.repository.keys())
            if cache.usable_at(synced.log.table) or await synced.catch_up():
                continue
            reason = f"{cache.rekey_reason or RESTORED_REASON} {CHECK_THE_SEATS}"
            if await synced.append(on_lost_keys(synced.log, reason)):
                cache.note_rekeyed()
                logger.warning("dice keys were lost, and are replaced", table=synced.repository.table)
        return keys
