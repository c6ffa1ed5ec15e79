"""One seat at one table, over one socket: the answer to each thing that it asks."""

from dataclasses import dataclass
from functools import partial
from typing import assert_never

from counterturn_domain.engine.seats import Seat
from counterturn_domain.engine.steps import Rejected
from counterturn_projections.audience import audience_of
from counterturn_projections.foresight import at_next_turn
from counterturn_projections.options import rulings
from counterturn_projections.queries import routes
from counterturn_projections.wire.messages import (
    Act,
    Area,
    AskArea,
    AskRoutes,
    AskRulings,
    AskSight,
    Invite,
    Link,
    Ping,
    Point,
    Pointed,
    Pong,
    Refusal,
    Reply,
    Request,
    Routes,
    Rulings,
    Sight,
)
from counterturn_server.decisions import on_act, on_invite
from counterturn_server.tables.gallery import NO_SEAT
from counterturn_server.tables.invitation import GONE, Invitation
from counterturn_server.tables.live import LiveTable
from counterturn_server.tables.lookout import look, look_around


@dataclass(frozen=True)
class Visit:
    table: LiveTable
    seat: str
    page: str
    """The table's address, for links."""
    local: bool
    """That address is loopback."""
    viewing: bool
    """It is the GM, looking through this seat."""

    async def answer(self, request: Request) -> Reply:
        system, table = self.table.chronicle.system, self.table.chronicle.table
        seat = table.seats.get(self.seat)
        if seat is None:
            raise Rejected("forbidden", NO_SEAT.text)
        match request:
            case Act() | Point() if self.viewing:
                raise Rejected("forbidden", "You are only looking through this seat. Act from the GM's screen.")
            case Act():
                result = await self.table.submit(seat.id, request.id, partial(on_act, seat=seat.id, act=request))
                return result.reply(request.id)
            case Invite():
                _require_gm(seat, "hand out links")
                return await self._link(request)
            case AskRulings():
                _require_gm(seat, "make rulings")
                return Rulings(request.id, rulings(system, table, request.target))
            case AskRoutes():
                moment = at_next_turn(system, table, request.by) if request.ahead else table
                return Routes(request.id, routes(system, moment, seat, request.by, request.via))
            case AskSight():
                return Sight(request.id, await look(table, audience_of(table, seat)))
            case AskArea(at=at, feet=feet):
                return Area(request.id, await look_around(table, at, feet))
            case Point(at=(x, y)):
                plan = table.encounter.board.plan
                if not (0 <= x < plan.width and 0 <= y < plan.height):
                    raise Rejected("malformed", "That tile is not on the map.")
                await self.table.room.point(Pointed(seat.name, (x, y)))
                return Pong(request.id)
            case Ping():
                return Pong(request.id)
            case _:
                assert_never(request)

    async def _link(self, invite: Invite) -> Link | Refusal:
        """Secrets are not kept, so an invitation that is sent again gets the same seat with one more secret."""
        if invite.open:
            secret = await (await Invitation.opened(self.table, invite.id)).new_secret()
            return Link(invite.id, None, secret, f"{self.page}#join={secret}", self.local)
        seat = invite.seat
        if seat is None:
            result = await self.table.submit(self.seat, invite.id, partial(on_invite, invite=invite))
            if isinstance(reply := result.reply(invite.id), Refusal):
                return reply
            seat = result.admitted
        if seat is None or seat not in self.table.chronicle.table.seats:
            raise Rejected("stale", GONE)
        secret = await self.table.archive.links.new_secret(seat)
        return Link(invite.id, seat, secret, f"{self.page}#{secret}", self.local)


def _require_gm(seat: Seat, deed: str) -> None:
    if seat.role != "gm":
        raise Rejected("forbidden", f"Only the GM may {deed}.")
