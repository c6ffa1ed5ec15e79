"""The open invitation, by which guests seat themselves or ask the GM for a seat."""

from msgspec.structs import replace

from counterturn_domain.engine.commands.seat_changes import add_device
from counterturn_domain.engine.commands.seat_commands import SeatCommand
from counterturn_domain.engine.commands.server_commands import ServerCommand, admit
from counterturn_domain.engine.events import Claimed, Invited
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.seats import Claim, Device, Seat
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Table
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.values import Word

MOST_WATCHERS = 200
"""Guests seat no more spectators than this, which leaves seats for the players."""
MOST_WAITING = 50
MOST_CLAIMS = 500
"""The most claims on one invitation, answered or not."""
CLOSED = "This invitation is closed. Ask the GM for a new one."
GONE = "That seat is not at this table."


def free_characters(table: Table) -> list[str]:
    """The party's combatants that have no player. The summoned go with their summoner."""
    party = (one for one in table.encounter.fighters.values() if one.side == PARTY and not one.summoner)
    return [one.id for one in party if not table.has_a_player(one.id)]


def claimable_seats(table: Table) -> list[Seat]:
    """The seats that a guest can ask to have back. They are the party's, since a foe's player can be secret."""
    party = {one.id for one in table.encounter.fighters.values() if one.side == PARTY}
    return [seat for seat in table.seats.values() if party & {*seat.combatants} and table.side_of(seat) == PARTY]


def require_open(table: Table, invitation: str) -> None:
    """Rejects a guest whose invitation has been closed or replaced."""
    if table.invitation != invitation:
        raise Rejected("forbidden", CLOSED)


def _require_room(table: Table, seat: Seat) -> None:
    if not {*seat.combatants} <= {*free_characters(table)}:
        raise Rejected("stale", "That character is not free. Pick another.")
    if not seat.combatants and sum(other.role == "spectator" for other in table.seats.values()) >= MOST_WATCHERS:
        raise Rejected("forbidden", f"This table has {MOST_WATCHERS} spectators already. Ask the GM for a link.")


def _waiting(table: Table, claim: str) -> Claim | None:
    return next((one for one in table.claims if one.id == claim and one.granted is None), None)


class OpenInvitation(ServerCommand, tag="open_invitation"):
    """Opens an invitation, in place of any other."""

    invitation: str

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        play.emit(Invited(self.invitation))
        return ()


class CloseInvitation(SeatCommand, tag="close_invitation"):
    """Closes the open invitation."""

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        if play.table.invitation is None:
            raise GM.rules_out("No invitation is open")
        play.emit(Invited())
        return ()


class SitDown(ServerCommand, tag="sit_down"):
    """A guest takes a new seat. If the GM is vetting guests, it becomes a claim, whose id is its device's."""

    invitation: str
    seat: Seat

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        require_open(play.table, self.invitation)
        _require_room(play.table, self.seat)
        if play.table.vetting:
            [device] = self.seat.devices
            _ask(play, Claim(device.id, self.seat.id, device=device, newcomer=self.seat))
        else:
            admit(play, self.seat)
        return ()


class ClaimSeat(ServerCommand, tag="claim_seat"):
    """A guest says that a seat is theirs."""

    invitation: str
    claim: Claim

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        require_open(play.table, self.invitation)
        if self.claim.seat not in (one.id for one in claimable_seats(play.table)):
            raise Rejected("stale", GONE)
        _ask(play, self.claim)
        return ()


def _ask(play: Play, claim: Claim) -> None:
    claims = play.table.claims
    if len(claims) >= MOST_CLAIMS:
        raise Rejected("forbidden", "Too many have asked on this invitation. Ask the GM for a new one.")
    if sum(one.granted is None for one in claims) >= MOST_WAITING:
        raise Rejected("forbidden", f"{MOST_WAITING} guests are waiting for the GM already. Try again later.")
    play.emit(Claimed(claim))


class WithdrawClaim(ServerCommand, tag="withdraw_claim"):
    """A guest takes back a claim that the GM has not answered."""

    claim: str

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        if (claim := _waiting(play.table, self.claim)) is None:
            raise Rejected("stale", "The GM has answered already.")
        play.emit(Claimed(replace(claim, granted=False)))
        return ()


class AnswerClaim(SeatCommand, tag="answer_claim"):
    """Lets a guest in, or not. One who takes a seat back has it alone, unless the GM says to `add` the device."""

    claim: Word
    granted: bool
    add: bool = False

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        table = play.table
        if (claim := _waiting(table, self.claim)) is None:
            raise GM.rules_out("Nobody is waiting for that answer")
        play.emit(Claimed(replace(claim, granted=self.granted)))
        if not self.granted:
            return ()
        if claim.newcomer is None:
            asked = table.seats[claim.seat]
            if asked not in claimable_seats(table):
                raise GM.rules_out("That seat has been moved since, and no longer plays the party")
            add_device(play, asked, claim.device or Device(claim.id, "Phone"), alone=not self.add)
        elif {*claim.newcomer.combatants} <= {*free_characters(table)}:
            admit(play, claim.newcomer)
        else:
            raise GM.rules_out("That character is no longer free")
        return ()
