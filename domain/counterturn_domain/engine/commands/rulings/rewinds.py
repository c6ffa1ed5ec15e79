"""Undo, rewind and redo. Each is one more entry, and what it undoes stays in the log."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext
from counterturn_domain.engine.commands.rulings.undone_moves import whose_moves
from counterturn_domain.engine.events import Reinstated, Reopened, Rewound
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.fog.recall import has_explored_more
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.steps import Rejected
from counterturn_domain.engine.model.table import Contest, Moment, Table
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM


def rewind(play: Play, to: int, *, keeps_dice: bool = False, interjected: bool = False) -> None:
    """Goes back to an entry that counts. Unless it `keeps_dice`, every die from there on is fresh."""
    table = play.table
    _require_undisclosed(table)
    if not table.first <= to < table.n or table.undid(to):
        raise GM.rules_out(f"Entry {to} is not in this encounter, or was undone")
    if not table.moments_since(to):
        raise GM.rules_out(f"Nothing has changed since entry {to}")
    _apply_rewind(play, Rewound(to, keeps_dice, drops_spare=True, interjected=interjected))


def _require_undisclosed(table: Table) -> None:
    if table.disclosed:
        raise GM.rules_out("This encounter's secrets are out, so it cannot be played on")


def _apply_rewind(play: Play, rewound: Rewound) -> None:
    play.emit(rewound)
    play.load_stack()
    for contest in play.table.contests:
        if (due := _as_it_stands(play.table, contest, rewound.to)) != contest:
            play.emit(Reinstated(due) if due.verdict else Reopened(due))


def _as_it_stands(table: Table, contest: Contest, to: int) -> Contest:
    """A contest after a rewind `to` an entry: with the verdict that counts, or waiting if its verdict is lost.

    A rewind to further back loses no `stand`, which changed nothing, and no verdict on an entry that it undoes too.
    """
    given = [(n, settled) for n, settled in reversed(table.verdicts) if settled.id == contest.id]
    if counting := next((settled for n, settled in given if not table.undid(n)), None):
        return counting
    taken_back = any(n == to + 1 for n, _ in given)
    if taken_back or (contest.verdict != "stand" and not table.undid(contest.entry)):
        return replace(contest, verdict=None, reason="")
    return contest


def undoable(table: Table) -> int | None:
    """The latest entry that changed the encounter or gave a verdict.

    A verdict to rewind is one only until something new is played, since it promised fresh dice.
    """
    changed = [table.latest.n] if table.latest and not table.latest.opening else []
    ruled = [
        n
        for n, settled in table.verdicts
        if not table.undid(n) and (settled.verdict != "rewind" or n in table.redoable)
    ]
    return max(changed + ruled, default=None)


class RewindingRuling(Ruling):
    """The base of the rulings that can go back to an earlier entry."""

    group = "Fight"
    resumes_play = False
    after_the_end = True


class Undo(RewindingRuling, tag="undo"):
    """Takes back the latest entry that changed the encounter or gave a verdict. `entry` guards against a later one."""

    entry: int | None = None

    def enact(self, play: Play) -> Frames:
        table, entry = play.table, undoable(play.table)
        _require_undisclosed(table)
        if entry is None:
            raise GM.rules_out("There is nothing to undo")
        if self.entry not in (None, entry):
            raise Rejected("stale", "Something has happened since. Nothing was undone.")
        restores = table.undid(entry - 1)  # It is a verdict that went back itself.
        _apply_rewind(play, Rewound(entry - 1, drops_spare=not restores, restores=restores))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "takes back the last step"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if not context.table.disclosed and (entry := undoable(context.table)):
            yield Form(cls(entry), "Undo", warning=_whose_move(context.table, entry))


def _whose_move(table: Table, entry: int) -> str | None:
    """While exploring, the latest move need not be the one that the GM has in mind, so an undo first names it."""
    latest = table.latest
    if latest is None or latest.n != entry or latest.encounter.phase != "exploring":
        return None
    moves = whose_moves([latest])
    earlier = latest.earlier.encounter if isinstance(latest.earlier, Moment) else latest.encounter
    seen = " The players have seen what it uncovered." * has_explored_more(latest.encounter, earlier, PARTY)
    return f"This takes back the latest move, by {moves}.{seen}" if moves else None


class Redo(RewindingRuling, tag="redo"):
    """Takes back the latest undo or rewind. `entry` guards against taking back another.

    It rolls nothing, and is gone once the encounter changes or a die is rolled. So nobody can see how something falls
    a second time, and then choose the first.
    """

    entry: int | None = None

    def enact(self, play: Play) -> Frames:
        table = play.table
        _require_undisclosed(table)
        if self.entry is not None and (self.entry,) != table.redoable[-1:]:
            raise Rejected("stale", "Something has happened since. Nothing was redone.")
        if not table.redoable:
            raise GM.rules_out("There is nothing to redo: that lasts only until something new is played")
        _apply_rewind(play, Rewound(table.redoable[-1] - 1, restores=True, redo=True))
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "redoes what was undone"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if context.table.redoable and not context.table.disclosed:
            yield Form(cls(context.table.redoable[-1]), "Redo")


class Rewind(RewindingRuling, tag="rewind"):
    """Puts the encounter back as entry `to` left it. Dice are rolled afresh from there."""

    to: int

    def enact(self, play: Play) -> Frames:
        rewind(play, self.to)
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"rewinds to entry {self.to}"
