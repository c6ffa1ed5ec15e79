"""What happens when a prompt's time runs out."""

import asyncio

import structlog

from counterturn_domain.engine.dice_keys import Keys
from counterturn_server.live.command_queue import CommandQueue
from counterturn_server.live.prompt_timer import PromptTimer, Timing
from counterturn_server.live.synced_log import SyncedLog
from counterturn_server.log.decisions import GM, CommandResult, Decision, new_id, on_expiry
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.repository.capacity import TableFull
from counterturn_server.stores.contract import StoreUnavailable

logger = structlog.get_logger()


class PromptExpiry:
    """This submits the command that expires a prompt, in a task of its own."""

    def __init__(self, timer: PromptTimer, synced: SyncedLog, commands: CommandQueue) -> None:
        self._timer = timer
        self._synced = synced
        self._commands = commands
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, timing: Timing) -> None:
        task = asyncio.create_task(self.expire(timing))
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def expire(self, timing: Timing) -> None:
        """Does nothing if the timer has stopped or started again by the time that this command is taken."""
        id = new_id()

        def expiry(log: LoadedLog, keys: Keys) -> Decision | CommandResult:
            return on_expiry(log, keys, id, timing.cue) if self._timer.timing is timing else CommandResult(None)

        try:
            await self._commands.submit(GM, id, expiry)
        except StoreUnavailable:
            self._synced.note_failed_write()
        except TableFull:
            pass
        except Exception:
            logger.exception("cannot expire a prompt", table=self._synced.repository.table)
