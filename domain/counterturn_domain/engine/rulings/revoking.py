"""The ruling that takes a seat away."""

from collections.abc import Iterable

from counterturn_domain.engine.events import Unseated
from counterturn_domain.engine.forms import Blank, Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.rulings.ruling import Bench, Ruling
from counterturn_domain.engine.state import Encounter


class Revoke(Ruling, tag="revoke"):
    group = "Table"
    stirs = False
    after_the_end = True
    scope = "gm"

    seat: str

    def enact(self, play: Play) -> Frames:
        seat = play.table.seats.get(self.seat)
        if seat is None or seat.role == "gm":
            raise GM.rules_out("There is no such seat to revoke")
        play.emit(Unseated(self.seat), "gm")
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "revokes a seat"

    @classmethod
    def forms(cls, bench: Bench) -> Iterable[Form]:
        if seats := tuple((seat.id, seat.name) for seat in bench.table.seats.values() if seat.role != "gm"):
            yield Form(cls(""), "Revoke a seat", (Blank("seat", "Seat", "choice", seats),))
