"""The open invitation: its secret for the GM to show, and what a guest who has that may see and do."""

import hashlib
from dataclasses import dataclass
from functools import partial
from typing import Self

from counterturn_domain.engine.hosting import Hosting
from counterturn_domain.engine.seating import (
    CLOSED,
    ClaimSeat,
    OpenInvitation,
    SitDown,
    claimable_seats,
    free_characters,
)
from counterturn_domain.engine.seats import Claim, Seat
from counterturn_domain.engine.steps import Rejected
from counterturn_domain.engine.table import Table
from counterturn_projections.views import claim_code
from counterturn_projections.wire.lobby import Admission, Welcome, Wish
from counterturn_projections.wire.view import Named
from counterturn_server.decisions import GM, Result, new_id, on_seating
from counterturn_server.tables.live import LiveTable

GONE = "That seat is not at this table."


@dataclass(frozen=True)
class Invitation:
    table: LiveTable
    id: str

    @classmethod
    async def opened(cls, table: LiveTable, command: str) -> Self:
        """The one that is open already, or else a new one."""
        if (await table.current()).invitation is None:
            await _submit(table, command, OpenInvitation(new_id()))
        if (id := table.chronicle.table.invitation) is None:
            raise Rejected("stale", CLOSED)
        return cls(table, id)

    async def new_secret(self) -> str:
        return await self.table.archive.links.new_secret(self.id, "invitation")

    async def welcome(self) -> Welcome:
        table = await self._while_open()
        state = table.encounter
        free = tuple(Named(who, state.fighters[who].name) for who in free_characters(table))
        return Welcome(state.title, free, tuple(Named(seat.id, seat.name) for seat in claimable_seats(table)))

    async def grant(self, wish: Wish) -> Admission:
        # The command's id is logged, so it must not be enough to send the wish again.
        id = hashlib.sha256(f"{self.id} {wish.ticket}".encode()).hexdigest()[:32]
        table = await self._while_open()
        if wish.seat is None:
            seat = Seat(new_id(), "player" if wish.combatants else "spectator", "", wish.combatants)
            return await self._admit((await _submit(self.table, id, SitDown(self.id, seat))).admitted)
        claim = next((claim for claim in table.claims if claim.id == id), None)
        if claim is None:
            claim = Claim(id, wish.seat)
            await _submit(self.table, id, ClaimSeat(self.id, claim))
            if claim.seat not in self.table.chronicle.table.seats:
                raise Rejected("stale", GONE)
        if claim.granted is False:
            raise Rejected("forbidden", "The GM has not given you that seat.")
        return await self._admit(claim.seat) if claim.granted else Admission(None, claim_code(claim))

    async def _admit(self, seat: str | None) -> Admission:
        if seat is None or seat not in self.table.chronicle.table.seats:
            raise Rejected("stale", GONE)
        return Admission(await self.table.archive.links.new_secret(seat))

    async def _while_open(self) -> Table:
        table = await self.table.current()
        if table.invitation != self.id:
            raise Rejected("forbidden", CLOSED)
        return table


async def _submit(table: LiveTable, id: str, step: Hosting) -> Result:
    return await table.submit(GM, id, partial(on_seating, id=id, step=step))
