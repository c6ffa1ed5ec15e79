"""The GM's commands on seats that exist: moving and naming them, and signing their devices out."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.engine.commands.seat_changes import playing, sit, store
from counterturn_domain.engine.commands.table_commands import TableCommand
from counterturn_domain.engine.events import Unseated
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.content import MOST_COMBATANTS
from counterturn_domain.engine.model.seats import Seat
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.values import Word


class SeatCommand(TableCommand):
    """The base of the GM's commands on seats. They leave the fight as it is."""

    resumes_play = False


def _guest(play: Play, id: str) -> Seat:
    seat = play.table.seats.get(id)
    if seat is None or seat.role == "gm":
        raise GM.rules_out("No guest has that seat")
    return seat


def _seat_with(play: Play, id: str, device: str) -> Seat:
    seat = play.table.seats.get(id)
    if seat is None or not seat.has(device):
        raise GM.rules_out("That device is not signed in")
    return seat


class MoveSeat(SeatCommand, tag="move_seat"):
    """Gives a seat these combatants in place of its own. With none, it watches. Its devices stay signed in."""

    seat: Word
    combatants: Annotated[tuple[Word, ...], Meta(max_length=MOST_COMBATANTS)] = ()
    share: bool = False
    """Whether other seats that play them go on doing so."""

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        sit(play, playing(_guest(play, self.seat), self.combatants), share=self.share)
        return ()


class NameSeat(SeatCommand, tag="name_seat"):
    """Names a seat's guest, or one of its devices."""

    seat: Word
    name: Word
    device: Word | None = None

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        if self.device is None:
            store(play, replace(_guest(play, self.seat), name="", person=self.name))
        else:
            named = _seat_with(play, self.seat, self.device)
            devices = (replace(one, name=self.name) if one.id == self.device else one for one in named.devices)
            store(play, replace(named, devices=tuple(devices)))
        return ()


class SignOut(SeatCommand, tag="sign_out"):
    """Ends one device of a seat, the GM's too. The seat stays, and can be given another."""

    seat: Word
    device: Word

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        held = _seat_with(play, self.seat, self.device)
        store(play, replace(held, devices=tuple(one for one in held.devices if one.id != self.device)))
        return ()


class RevokeSpectators(SeatCommand, tag="revoke_spectators"):
    """Revokes every seat that only watches."""

    def carry_out(self, play: Play, seat: Seat) -> Frames:
        spectators = [one.id for one in play.table.seats.values() if one.role == "spectator"]
        if not spectators:
            raise GM.rules_out("Nobody is watching")
        for spectator in spectators:
            play.emit(Unseated(spectator), "gm")
        return ()
