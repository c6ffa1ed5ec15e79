"""Taking things back. A rewind is one more entry, and what it undoes stays in the log."""

from collections.abc import Iterable

from counterturn_domain.engine.events import Rewound
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.rulings.ruling import Bench, Ruling
from counterturn_domain.engine.state import Encounter
from counterturn_domain.engine.steps import Rejected


def rewind(play: Play, to: int, *, keeps_dice: bool = False) -> None:
    table = play.table
    if table.disclosed:
        raise GM.rules_out("This encounter's secrets are out, so it cannot be played on")
    if not table.first <= to < table.n or table.undid(to):
        raise GM.rules_out(f"Entry {to} is not in this encounter, or was undone")
    if not table.moments_since(to):
        raise GM.rules_out(f"Nothing has changed since entry {to}")
    play.emit(Rewound(to, keeps_dice))
    play.take_up()


class Backward(Ruling):
    group = "Fight"
    stirs = False
    after_the_end = True


class Undo(Backward, tag="undo"):
    """Takes back the latest entry that changed the encounter. `entry` guards against undoing a later one."""

    entry: int | None = None

    def enact(self, play: Play) -> Frames:
        latest = play.table.latest
        if latest is None or latest.opening:
            raise GM.rules_out("There is nothing to undo")
        if self.entry not in (None, latest.n):
            raise Rejected("stale", "Something has happened since. Nothing was undone.")
        rewind(play, play.table.just_before(latest.n))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "takes back the last step"

    @classmethod
    def forms(cls, bench: Bench) -> Iterable[Form]:
        if (latest := bench.table.latest) and not latest.opening and not bench.table.disclosed:
            yield Form(cls(latest.n), "Undo")


class Rewind(Backward, tag="rewind"):
    to: int

    def enact(self, play: Play) -> Frames:
        rewind(play, self.to)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"rewinds to entry {self.to}"
