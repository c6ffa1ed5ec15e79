"""The ruling that takes a seat away. `seat_commands.SignOut` signs out a single device."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext
from counterturn_domain.engine.commands.seat_changes import only_the_sender, store
from counterturn_domain.engine.events import Unseated
from counterturn_domain.engine.forms import Form, FormField, deliberate
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM


class Revoke(Ruling, tag="revoke"):
    """Takes a seat away, with all its devices. The GM's stays, and keeps only the device that sends this."""

    group = "Table"
    resumes_play = False
    after_the_end = True
    scope = "gm"

    seat: str

    def enact(self, play: Play) -> Frames:
        seat = play.table.seats.get(self.seat)
        if seat is None:
            raise GM.rules_out("There is no such seat to revoke")
        if seat.role == "gm":
            store(play, replace(seat, devices=only_the_sender(play, seat)))
        else:
            play.emit(Unseated(self.seat), "gm")
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "signs out every other GM device" if self.seat == GM_SEAT.id else "revokes a seat"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if seats := tuple((seat.id, seat.name) for seat in context.table.seats.values() if seat.role != "gm"):
            warning = "Its devices are signed out for good."
            yield Form(cls(""), "Revoke a seat", (deliberate(FormField("seat", "Seat", "choice", seats)),), warning)
