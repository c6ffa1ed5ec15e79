"""The open invitation: its secret for the GM to show, and what a guest who has that may see and do."""

import hashlib
import hmac
from contextlib import suppress
from dataclasses import dataclass

from msgspec.structs import replace

from counterturn_domain.engine.commands.invitations import (
    CLOSED,
    GONE,
    ClaimSeat,
    OpenInvitation,
    SitDown,
    WithdrawClaim,
    claimable_seats,
    free_characters,
    require_open,
)
from counterturn_domain.engine.commands.seat_changes import playing
from counterturn_domain.engine.commands.server_commands import ServerCommand
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.icons import creature_icon
from counterturn_domain.engine.model.seats import Claim, Seat
from counterturn_domain.engine.model.speakers import speaker
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_projections.views.seats import claim_code
from counterturn_projections.wire.lobby import Admission, Welcome, Wish
from counterturn_projections.wire.view import Named
from counterturn_server.live.table import LiveTable
from counterturn_server.log.decisions import new_device, new_id
from counterturn_server.repository.links import Credential


async def invitation_secret(table: LiveTable, command: str) -> str:
    """A new secret for the invitation that is open already, or else for a new one."""
    if (await table.current()).invitation is None:
        await table.submit_seating(command, OpenInvitation(new_id()))
    if (id := table.log.table.invitation) is None:
        raise Rejected("stale", CLOSED)
    return await table.repository.links.new_invitation_secret(id)


@dataclass(frozen=True)
class Invitation:
    """This is an invitation, open or closed, together with the secret that one guest has for it."""

    table: LiveTable
    id: str
    secret: str

    async def welcome(self) -> Welcome:
        table = await self.table.current()
        require_open(table, self.id)
        state = table.encounter
        free = tuple(Named(who, state.fighters[who].name) for who in free_characters(table))
        seats = claimable_seats(table)
        faces = {it.id: it.id for it in free} | {seat.id: seat.combatants[0] for seat in seats if seat.combatants}
        icons = {
            key: creature_icon(one.name, one.side, one.sheet)
            for key, who in faces.items()
            if (one := state.fighters.get(who)) and one.side == PARTY
        }
        return Welcome(state.title, free, tuple(Named(seat.id, speaker(table, seat)) for seat in seats), icons)

    async def grant(self, wish: Wish) -> Admission:
        """Seats a guest, or records their claim to a seat.

        A ticket stands for one device, which once seated gets its secret even if the invitation has closed.
        """
        # The id is logged, so it must not be enough to send the wish again.
        id = hashlib.sha256(f"{self.id} {wish.ticket}".encode()).hexdigest()[:32]
        table = await self.table.current()
        if wish.withdraw:
            with suppress(Rejected):  # Then no such claim is waiting.
                await self.table.submit_seating(f"{id}-withdrawn", WithdrawClaim(id))
        elif not (_seat_of(table, id) or _claim_of(table, id)):
            require_open(table, self.id)
            await self.table.submit_seating(id, self._step(id, wish))

        table = self.table.log.table
        if seat := _seat_of(table, id):
            # The same wish gets the same secret, so that sending it again stores nothing more.
            secret = hmac.new(self.secret.encode(), wish.ticket.encode(), "sha256").hexdigest()[:48]
            return Admission(await self.table.repository.links.new_secret(Credential(seat.id, id), secret))
        if wish.withdraw:
            return Admission(None)
        claim = _claim_of(table, id)
        if claim is None or claim.granted:
            raise Rejected("stale", GONE)
        if claim.granted is False:
            raise Rejected("forbidden", "The GM has not given you that seat.")
        return Admission(None, claim_code(claim))

    def _step(self, id: str, wish: Wish) -> ServerCommand:
        device = new_device(id, wish.device.strip() or "Guest's device")
        if wish.seat is not None:
            named = replace(device, name=", ".join(filter(None, (wish.name.strip(), device.name))))
            return ClaimSeat(self.id, Claim(id, wish.seat, device=named))
        watcher = Seat(new_id(), "spectator", devices=(device,), person=wish.name.strip())
        return SitDown(self.id, playing(watcher, wish.combatants))


def _seat_of(table: Table, device: str) -> Seat | None:
    return next((seat for seat in table.seats.values() if seat.has(device)), None)


def _claim_of(table: Table, id: str) -> Claim | None:
    return next((claim for claim in table.claims if claim.id == id), None)
