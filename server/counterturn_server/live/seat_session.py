"""The requests of a socket that has joined a table."""

from dataclasses import dataclass
from functools import partial
from typing import assert_never

from counterturn_domain.engine.commands.invitations import GONE
from counterturn_domain.engine.dice_keys import Keys
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.model.speakers import speaker
from counterturn_domain.engine.model.steps import Rejected
from counterturn_projections.wire.messages import (
    Act,
    AskArea,
    AskMenu,
    AskRoutes,
    AskRulings,
    AskSight,
    AskStory,
    Invite,
    Link,
    Ping,
    Point,
    Pointed,
    Pong,
    Reply,
    Request,
    Story,
)
from counterturn_server.broadcast.audience_feed import story_before
from counterturn_server.broadcast.outbox import Outbox
from counterturn_server.live.command_queue import Decide
from counterturn_server.live.invitation import invitation_secret
from counterturn_server.live.queries import Query, answer_to
from counterturn_server.live.subscribers import Subscriber
from counterturn_server.live.table import LiveTable
from counterturn_server.log.decisions import GM, CommandResult, Decision, invited_device, on_act, on_invite
from counterturn_server.log.loaded import LoadedLog
from counterturn_server.ops.workers import HISTORY, QUERIES
from counterturn_server.repository.links import ONLY_THE_FEED, Credential


@dataclass(frozen=True)
class SeatSession:
    """A seat session answers each request of one socket, with the rights of its seat."""

    table: LiveTable
    subscriber: Subscriber
    outbox: Outbox
    pages: list[str]
    """The table's addresses, for links. The best is first."""
    local: bool
    """The first is loopback."""

    async def answer(self, request: Request) -> Reply:
        table = self.table.log.table
        seat, device = self.subscriber.seat_at(table), self.subscriber.credential.device
        if seat.delay and not isinstance(request, Ping):
            raise Rejected("forbidden", ONLY_THE_FEED)
        match request:
            case Act() | Point() if self.subscriber.viewing:
                raise Rejected("forbidden", "You are only looking through this seat. Act from the GM's screen.")
            case Act():
                deciding = partial(on_act, seat=seat.id, act=request, device=device)
                # A ruling can make a small encounter large, or resolve its past again.
                result = await self._submit(request.id, deciding, heavy=request.by == GM)
                return result.reply(request.id)
            case Invite():
                _require_gm(seat, "hand out links")
                return await self._link(request)
            case AskRulings():
                _require_gm(seat, "make rulings")
                return await self._query(request, seat)
            case AskMenu() | AskRoutes() | AskSight() | AskArea():
                return await self._query(request, seat)
            case AskStory():
                telling = partial(story_before, self.table.log, seat, request.before)
                lines = await HISTORY.run_until(self.outbox.closing(), self.table.repository.table, telling)
                return Story(request.id, lines)
            case Point(at=(x, y)):
                plan = table.encounter.board.plan
                if not (0 <= x < plan.width and 0 <= y < plan.height):
                    raise Rejected("malformed", "That tile is not on the map.")
                await self.table.clients.presence.point(Pointed(speaker(table, seat), (x, y)))
                return Pong(request.id)
            case Ping():
                return Pong(request.id)
            case _:
                assert_never(request)

    async def _query(self, query: Query, seat: Seat) -> Reply:
        log, repository = self.table.log, self.table.repository
        answering = partial(answer_to, query, log.system, log.table, seat)
        # Sight takes a sweep for each of a side's eyes, which can be slow on any map.
        if not isinstance(query, AskSight) and repository.work.is_quick(log.table.encounter):
            return repository.work.timed(answering)
        return await QUERIES.run_until(self.outbox.closing(), repository.table, answering)

    async def _submit(self, id: str, decide: Decide, *, heavy: bool = False) -> CommandResult:
        def while_signed_in(log: LoadedLog, keys: Keys) -> Decision | CommandResult:
            self.subscriber.seat_at(log.table)  # It may have been signed out while the command waited its turn.
            return decide(log, keys)

        return await self.table.submit(self.subscriber.seat, id, while_signed_in, heavy=heavy)

    async def _link(self, invite: Invite) -> Link:
        """Secrets are not kept, so an `invite` that is sent again gets the same device with one more secret."""
        if (invite.delay or invite.sees_all) and (invite.open or invite.seat):
            raise Rejected("malformed", "Only a new spectator's link can be delayed, or see everything.")
        if invite.open:
            secret = await invitation_secret(self.table, invite.id)
            return self._link_with(invite, None, secret, f"join={secret}")
        result = await self._submit(
            invite.id, partial(on_invite, invite=invite, sender=self.subscriber.credential.device)
        )
        credential = Credential(invite.seat or result.admitted or "", invited_device(invite))
        if not credential.opens(self.table.log.table):
            raise Rejected("stale", GONE)
        secret = await self.table.repository.links.new_secret(credential)
        return self._link_with(invite, credential.seat, secret, secret)

    def _link_with(self, invite: Invite, seat: str | None, secret: str, fragment: str) -> Link:
        url, *others = (f"{page}#{fragment}" for page in self.pages)
        return Link(invite.id, seat, secret, url, self.local, tuple(others))


def _require_gm(seat: Seat, action: str) -> None:
    if seat.role != "gm":
        raise Rejected("forbidden", f"Only the GM may {action}.")
