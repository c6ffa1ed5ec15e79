"""The GM's answer to a contest, and opening a finished encounter to everybody."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext, suppress
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Contested, Declared, Disclosed, Event, Rolled, Ruled
from counterturn_domain.engine.floor import take
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.frames import Act, Frames
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.resolving import push, resolve
from counterturn_domain.engine.rule import Impossible
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.engine.rulings.course import Allow
from counterturn_domain.engine.rulings.rewinds import Backward, rewind
from counterturn_domain.engine.rulings.ruling import Bench, Ruling
from counterturn_domain.engine.seats import GM_SEAT
from counterturn_domain.engine.state import Encounter, Spare
from counterturn_domain.engine.steps import Step
from counterturn_domain.engine.table import Moment, Verdict
from counterturn_domain.values import OneOf

_WORDS: dict[Verdict, str] = {
    "stand": "lets it stand",
    "correct": "corrects the result",
    "rewind": "rewinds to before it",
    "amend": "amends it",
}


class Settle(Backward, tag="verdict"):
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
        contest = next((one for one in table.contests if one.id == self.contest and one.verdict is None), None)
        if contest is None:
            raise GM.rules_out("No such contest is waiting")
        self._check(reason)
        play.emit(Contested(replace(contest, verdict=self.verdict, reason=reason)))
        if self.verdict in ("rewind", "amend") and table.undid(contest.entry):
            raise GM.rules_out("That entry has been undone since")
        match self.verdict:
            case "correct":
                self._change(play)
            case "rewind":
                rewind(play, table.just_before(contest.entry))
            case "amend":
                self._amend(play, contest.entry)
        return ()

    def _check(self, reason: str) -> None:
        if not reason:
            raise GM.rules_out("A verdict needs a reason")
        if bool(self.changes or self.instead) != (self.verdict in ("correct", "amend")):
            raise GM.rules_out("A correction and an amendment each need a change, and nothing else takes one")
        if not all(isinstance(change, Ruling) and not isinstance(change, Backward) for change in self.changes):
            raise GM.rules_out("A change is one of the GM's commands, and no rewind")
        if self.instead is not None and (self.verdict != "amend" or not isinstance(self.instead, Declaration)):
            raise GM.rules_out("Only an amendment takes `instead`, which is a declaration or an answer")

    def _change(self, play: Play) -> None:
        chain = play.chain
        for change in self.changes:
            assert isinstance(change, Ruling)
            play.chain = chain
            _rule(play, change)

    def _amend(self, play: Play, entry: int) -> None:
        moments = _one_resolution(play.table.moments_since(entry - 1))
        if not moments or moments[0].n != entry:
            raise GM.rules_out(f"Entry {entry} changed nothing, so there is nothing to resolve again")
        done = [deed for moment in moments for deed in _deeds(moment.events)]
        opening = next(_deeds(moments[0].events), None)
        if self.instead is not None:
            if (replaced := replaceable(moments[0].events)) is None:
                raise GM.rules_out("That entry is no declaration or answer to replace")
            opening = replace(replaced, step=self.instead, waived=())
            done = [opening if deed is replaced else deed for deed in done]
        chain = play.chain
        rewind(play, play.table.just_before(entry), keeps_dice=True)
        self._change(play)
        rolls = (event for moment in moments for event in moment.events if isinstance(event, Rolled))
        play.spare += [Spare(r.who, r.purpose, *die) for r in rolls for die in zip(r.sides, r.faces, strict=True)]
        if opening is None:
            resolve(play)
        for deed in done:
            # An answer that no longer fits is left out: its owner is asked afresh, or not at all.
            with suppress(Impossible) if isinstance(deed, Declared) and deed is not opening else nullcontext():
                _do_again(play, chain, deed)

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return f"rules on the contest, and {_WORDS[self.verdict]}"


def _rule(play: Play, ruling: Ruling) -> None:
    push(play, ruling.carry_out(play, GM_SEAT))
    resolve(play)


def _one_resolution(moments: list[Moment]) -> list[Moment]:
    """Up to the first that left nothing open."""
    last = next((i for i, moment in enumerate(moments) if moment.encounter.waiting is None), len(moments))
    return moments[: last + 1]


def replaceable(events: Iterable[Event]) -> Declared | None:
    """What `instead` replaces in an entry. In one that is itself an amendment, the GM's changes come before it."""
    return next((deed for deed in _deeds(events) if isinstance(deed, Declared)), None)


def _deeds(events: Iterable[Event]) -> Iterator[Declared | Ruled]:
    """What people chose. Standing orders and readied actions follow by themselves."""
    for event in events:
        match event:
            case Declared(how="turn" | "staging" | "answer"):
                yield event
            case Ruled() if not isinstance(event.step, Backward | Allow):
                yield event


def _do_again(play: Play, chain: tuple[Act, ...], deed: Declared | Ruled) -> None:
    play.chain = chain
    if isinstance(deed.step, Ruling):
        _rule(play, deed.step)
        return
    assert isinstance(deed, Declared) and isinstance(deed.step, Declaration)
    by, waiting = deed.who, play.state.waiting
    if deed.how == "answer":
        if waiting is None or (waiting.question.who, waiting.kind) != (deed.who, deed.prompt):
            raise GM.rules_out("With those changes, that answer is no longer asked for")
        by = waiting.on
    take(play, GM_SEAT, by, deed.step, waiving=bool(deed.waived))
    resolve(play)


class Disclose(Ruling, tag="disclose"):
    """Anybody at the table can then replay it as any seat, and export its log. It cannot be taken back."""

    group = "Table"
    stirs = False
    after_the_end = True

    def enact(self, play: Play) -> Frames:
        if play.state.phase != "ended":
            raise GM.rules_out("Only a finished encounter can be opened to everybody")
        play.emit(Disclosed())
        return ()

    def phrase(self, state: Encounter, name: str, *, openly: bool) -> str:
        return "opens the encounter to everybody, secrets and all"

    @classmethod
    def forms(cls, bench: Bench) -> Iterable[Form]:
        if bench.state.phase == "ended" and not bench.table.disclosed:
            yield Form(cls(), "Open the log to everybody")
