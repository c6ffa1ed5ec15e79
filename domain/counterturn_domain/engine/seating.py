"""The open invitation, by which guests seat themselves or claim a seat back, and moving a seat."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.engine.content import MOST_COMBATANTS, PARTY
from counterturn_domain.engine.events import Claimed, Invited
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.hosting import Admit, Hosting, sit
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.seats import Claim, Seat
from counterturn_domain.engine.steps import Rejected
from counterturn_domain.engine.table import Table
from counterturn_domain.engine.table_commands import TableCommand
from counterturn_domain.values import Word

MOST_CLAIMS = 50
"""On one invitation."""
CLOSED = "This invitation is closed. Ask the GM for a new one."


def free_characters(table: Table) -> list[str]:
    return [one.id for one in table.encounter.fighters.values() if one.side == PARTY and not table.has_a_player(one.id)]


def claimable_seats(table: Table) -> list[Seat]:
    """The party's alone: that somebody plays a foe can be a secret."""
    party = {one.id for one in table.encounter.fighters.values() if one.side == PARTY}
    return [seat for seat in table.seats.values() if party & {*seat.combatants} and table.side_of(seat) == PARTY]


def _require_open(table: Table, invitation: str) -> None:
    if table.invitation != invitation:
        raise Rejected("forbidden", CLOSED)


class OpenInvitation(Hosting, tag="open_invitation"):
    invitation: str

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        play.emit(Invited(self.invitation))
        return ()


class SitDown(Hosting, tag="sit_down"):
    invitation: str
    seat: Seat

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        _require_open(play.table, self.invitation)
        if not {*self.seat.combatants} <= {*free_characters(play.table)}:
            raise Rejected("stale", "That character is not free. Pick another.")
        return Admit(self.seat).carry_out(play, seat)


class ClaimSeat(Hosting, tag="claim_seat"):
    invitation: str
    claim: Claim

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        _require_open(play.table, self.invitation)
        if self.claim.seat not in (one.id for one in claimable_seats(play.table)):
            raise Rejected("stale", "That seat is not at this table.")
        if len(play.table.claims) >= MOST_CLAIMS:
            raise Rejected("forbidden", "Too many have asked on this invitation. Ask the GM for a new one.")
        play.emit(Claimed(self.claim))
        return ()


class Seating(TableCommand):
    stirs = False


class CloseInvitation(Seating, tag="close_invitation"):
    def carry_out(self, play: Play, seat: Seat) -> Frames:
        if play.table.invitation is None:
            raise GM.rules_out("No invitation is open")
        play.emit(Invited())
        return ()


class AnswerClaim(Seating, tag="answer_claim"):
    claim: Word
    granted: bool

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        claim = next((one for one in play.table.claims if one.id == self.claim and one.granted is None), None)
        if claim is None:
            raise GM.rules_out("Nobody is waiting for that answer")
        play.emit(Claimed(replace(claim, granted=self.granted)))
        return ()


class MoveSeat(Seating, tag="move_seat"):
    """Gives a seat these combatants in place of its own. With none, it watches. Its links go on working."""

    seat: Word
    combatants: Annotated[tuple[Word, ...], Meta(max_length=MOST_COMBATANTS)] = ()

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        old = play.table.seats.get(self.seat)
        if old is None or old.role == "gm":
            raise GM.rules_out("There is no such seat to move")
        sit(play, Seat(old.id, "player" if self.combatants else "spectator", "", self.combatants))
        return ()
