"""A table in play on this node, put together from the other modules of this package."""

from functools import partial

from counterturn_domain.engine.commands.server_commands import ServerCommand
from counterturn_domain.engine.model.table import Table
from counterturn_projections.wire.messages import Head
from counterturn_server.broadcast.outbox import Outbox
from counterturn_server.live.clients import TableClients
from counterturn_server.live.command_queue import CommandQueue
from counterturn_server.live.dice_key_cache import DiceKeyCache
from counterturn_server.live.log_follower import LogFollower
from counterturn_server.live.prompt_expiry import PromptExpiry
from counterturn_server.live.prompt_timer import PromptTimer, Timing
from counterturn_server.live.subscribers import Subscriber
from counterturn_server.live.synced_log import SyncedLog
from counterturn_server.log.decisions import GM, on_seating
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops import limits
from counterturn_server.repository.tables import TableRepository


class LiveTable:
    """A live table is one table in this node's memory. Sockets join it, and commands are submitted to it.

    Each part has one job, and uses only those above it:

    - `PromptTimer` times the open prompt, and `DiceKeyCache` holds the dice keys.
    - `TableClients` sends everything that sockets are shown.
    - `SyncedLog` holds the log and its lock, appends, and catches up with the store.
    - `CommandQueue` decides commands in order.
    - `LogFollower` and `PromptExpiry` work in the background.
    """

    def __init__(self, repository: TableRepository, log: LoadedLog) -> None:
        self.repository = repository
        self._timer = PromptTimer(self._on_timeout)
        self._keys = DiceKeyCache()
        self.clients = TableClients(repository.publish, self._timer)
        self.synced = SyncedLog(repository, log, self.clients, self._keys)
        self._commands = CommandQueue(self.synced, self._keys)
        self.submit = self._commands.submit
        self.follower = LogFollower(self.synced, self._commands, self.clients, self._keys)
        self._expiry = PromptExpiry(self._timer, self.synced, self._commands)
        self.rate_limiter = limits.RateLimiter(limits.MESSAGES_A_SECOND, limits.MESSAGES_AT_ONCE)

    @property
    def log(self) -> LoadedLog:
        return self.synced.log

    @property
    def in_use(self) -> bool:
        """Whether it must stay in memory."""
        return self.clients.any_connected or self.synced.lock.locked() or bool(self._keys.rekey_reason)

    async def join(self, subscriber: Subscriber, outbox: Outbox, resuming: Head | None) -> None:
        """Adds a socket and sends it a snapshot. `resuming` is the last entry that its client saw before."""
        async with self.synced.lock:
            await self.synced.catch_up()
            self.clients.subscribers.require_space(subscriber, subscriber.seat_at(self.log.table))
            diverged = resuming is not None and not await self.synced.contains(resuming)
            if diverged:
                self._keys.note_client_ahead()
            await self._commands.dice_keys()
            holds_story = resuming is not None and not diverged and subscriber.story_to <= resuming.n
            story_to = subscriber.story_to if holds_story else 0
            preparing = self.clients.preparing_welcome(self.log, subscriber, diverged, story_to)
            welcome = await self.repository.work.run_heavy(preparing)
            self.clients.join(self.log, subscriber, outbox, welcome)

    def leave(self, seat: str, outbox: Outbox) -> None:
        self.clients.leave(self.log.table, seat, outbox)

    async def submit_seating(self, id: str, step: ServerCommand) -> None:
        """Submits a change of seats, devices or the invitation that the server makes in the GM's name."""
        await self.submit(GM, id, partial(on_seating, id=id, step=step))

    async def current(self) -> Table:
        """The table's state, with all that other nodes have appended."""
        async with self.synced.lock:
            await self.synced.catch_up()
        return self.log.table

    def _on_timeout(self, timing: Timing) -> None:
        self._expiry.start(timing)
