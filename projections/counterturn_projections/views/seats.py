"""Converts seats, and guests' claims to them, to what a client is sent."""

from collections.abc import Mapping

from msgspec.structs import replace

from counterturn_domain.engine.model.seats import Claim, Seat
from counterturn_domain.engine.model.table import Table
from counterturn_projections.wire import view as wire


def seat_view(seat: Seat) -> wire.SeatView:
    """What a seat is told of itself."""
    return wire.SeatView(
        seat.id, seat.role, seat.name, seat.combatants, person=seat.person, delay=seat.delay, sees_all=seat.sees_all
    )


def listed_seats(seats: Mapping[str, Seat]) -> tuple[wire.SeatView, ...]:
    """What the GM is told of every seat."""
    return tuple(
        replace(seat_view(seat), devices=tuple(wire.Device(one.id, one.name, one.since) for one in seat.devices))
        for seat in seats.values()
    )


def claim_code(claim: Claim) -> str:
    return claim.id[:4].upper()


def claim_views(table: Table) -> tuple[wire.Claim, ...]:
    """The claims that wait for the GM."""
    return tuple(_claim_view(table, claim) for claim in table.claims if claim.granted is None)


def _claim_view(table: Table, claim: Claim) -> wire.Claim:
    seat, fighters = claim.newcomer or table.seats[claim.seat], table.encounter.fighters
    wants = " & ".join(fighters[who].name for who in seat.combatants if who in fighters)
    by = (claim.newcomer.person if claim.newcomer else "", claim.device.name if claim.device else "")
    return wire.Claim(claim.id, claim.seat, claim_code(claim), wants, ", ".join(filter(None, by)))
