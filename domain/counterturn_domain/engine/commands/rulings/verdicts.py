"""The GM's answer to a contest, and opening a finished encounter to everybody."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.amendments import amend, correct, is_a_change
from counterturn_domain.engine.commands.rulings.base import Ruling, RulingContext
from counterturn_domain.engine.commands.rulings.rewinds import RewindingRuling, rewind
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Contested, Disclosed
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Frames
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.model.table import Verdict
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.values import OneOf

_WORDS: dict[Verdict, str] = {
    "stand": "lets it stand",
    "correct": "corrects the result",
    "rewind": "rewinds to before it",
    "amend": "amends it",
}
_CONTEST_FIRST = "A contest is waiting. Rule on it first: once the log is open, nothing can be rewound or amended"
_FINAL = (
    "This is final. Everybody at the table can then see every secret of this encounter: hidden creatures, sheets, "
    "secret rolls and your notes. Nothing in it can be undone or amended afterwards."
)


class GiveVerdict(RewindingRuling, tag="verdict"):
    """Rules on a contest, with a reason.

    `correct` applies `changes` to things as they are now. `amend` rewinds, applies them, and goes through the
    contested entry and the answers that followed it again, with the same dice; `instead` replaces its declaration.
    """

    contest: int
    verdict: Verdict
    changes: Annotated[tuple[OneOf[Step], ...], Meta(max_length=20)] = ()
    instead: OneOf[Step] | None = None

    def enact(self, play: Play) -> Frames:
        table, reason = play.table, play.command.reason.strip()
        contest = next((one for one in table.waiting_contests if one.id == self.contest), None)
        if contest is None:
            raise GM.rules_out("No such contest is waiting")
        self._check(reason)
        play.emit(Contested(replace(contest, verdict=self.verdict, reason=reason)))
        if self.verdict in ("rewind", "amend") and table.undid(contest.entry):
            raise GM.rules_out("That entry has been undone since")
        match self.verdict:
            case "correct":
                correct(play, self.changes)
            case "rewind":
                rewind(play, table.just_before(contest.entry))
            case "amend":
                amend(play, contest.entry, self.changes, self.instead)
        return ()

    def _check(self, reason: str) -> None:
        if not reason:
            raise GM.rules_out("A verdict needs a reason")
        if bool(self.changes or self.instead) != (self.verdict in ("correct", "amend")):
            raise GM.rules_out("A correction and an amendment each need a change, and nothing else takes one")
        if not all(is_a_change(type(change)) for change in self.changes):
            raise GM.rules_out("A change is one of the GM's commands on the encounter, and no undo or rewind")
        if self.instead is not None and (self.verdict != "amend" or not isinstance(self.instead, Declaration)):
            raise GM.rules_out(
                "Only an amendment can put something else in its place, and that is a declaration or an answer"
            )

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"rules on the contest, and {_WORDS[self.verdict]}"


class Disclose(Ruling, tag="disclose"):
    """Opens a finished encounter for good. Anybody at the table can then replay it as any seat, and export it."""

    group = "Table"
    resumes_play = False
    after_the_end = True

    def enact(self, play: Play) -> Frames:
        if play.state.phase != "ended":
            raise GM.rules_out("Only a finished encounter can be opened to everybody")
        if play.table.waiting_contests:
            raise GM.rules_out(_CONTEST_FIRST)
        play.emit(Disclosed())
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "opens the encounter to everybody, secrets and all"

    @classmethod
    def forms(cls, context: RulingContext) -> Iterable[Form]:
        if context.state.phase == "ended" and not context.table.disclosed:
            unexplored = " That includes the rooms that the party has not explored." * context.state.dungeon.fog
            warning = f"{_CONTEST_FIRST}." if context.table.waiting_contests else _FINAL + unexplored
            yield Form(cls(), "Open the log to everybody", warning=warning)
