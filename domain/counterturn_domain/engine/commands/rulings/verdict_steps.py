"""Carries out a verdict's steps in order. Those behind a change that has to ask somebody wait on the stack."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress

from counterturn_domain.engine.commands.rulings.base import Ruling
from counterturn_domain.engine.commands.seat_sides import keep_seats_on_their_sides
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.events import Declared, Fizzled, Ruled
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.frames import Frame, Frames
from counterturn_domain.engine.model.seats import GM_SEAT
from counterturn_domain.engine.model.stack import Cause
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.resolution.declaring import take_declaration
from counterturn_domain.engine.resolution.run_stack import push, resolve, run_scheduled
from counterturn_domain.engine.rule import Impossible
from counterturn_domain.engine.rulebook import GM
from counterturn_domain.values import Value


class VerdictStep(Value):
    """One thing that a verdict does: a change, or a declaration or ruling that is gone through again."""

    taken: Declared | Ruled
    is_change: bool = False
    """Later steps wait for the prompts that a change sets off. After any other step, they are the answers."""
    needed: bool = True
    """If it is not needed and no longer fits, it is left out, and its owner is asked afresh or not at all."""
    resolves: bool = True
    """Whether play goes on after it, before the next step."""


class RestOfVerdict(Frame, tag="rest_of_verdict"):
    """The steps of a verdict that wait for a prompt that one of its changes set off."""

    essential = True

    steps: tuple[VerdictStep, ...]
    resolves_first: bool

    def run(self, play: Play) -> Frames:
        if self.resolves_first:
            resolve(play)
        take_steps(play, self.chain, self.steps, resumed=True)
        return ()


def take_steps(play: Play, chain: tuple[Cause, ...], steps: Sequence[VerdictStep], *, resumed: bool = False) -> None:
    """Takes steps until one has to wait. A needed step that is impossible refuses the verdict, unless `resumed`."""
    for place, step in enumerate(steps, start=1):
        later = tuple(steps[place:]) if step.is_change else ()
        rest = [RestOfVerdict(later, step.resolves, who="gm", chain=chain)] if later else []
        play.chain = chain
        with suppress(Impossible) if not step.needed else _fizzling(play, step) if resumed else nullcontext():
            waits = _take(play, step.taken, rest)
            if waits or step.resolves:
                resolve(play)
            if waits:
                return


def _take(play: Play, taken: Declared | Ruled, rest: Frames) -> bool:
    """Takes one step, and returns whether `rest` has been left on the stack to wait."""
    if isinstance(taken, Declared):
        _declare_again(play, taken)
        return False
    assert isinstance(taken.step, Ruling)
    if frames := taken.step.make(play):
        push(play, frames)
        resolve(play)
        return False
    return run_scheduled(play, rest) and bool(rest)


def _declare_again(play: Play, taken: Declared) -> None:
    assert isinstance(taken.step, Declaration)
    by, waiting = taken.who, play.state.waiting
    if taken.how == "answer":
        if waiting is None or (waiting.question.who, waiting.kind) != (taken.who, taken.prompt):
            raise GM.rules_out("With those changes, that answer is no longer asked for")
        by = waiting.on
    take_declaration(play, GM_SEAT, by, taken.step, waiving=bool(taken.waived))


@contextmanager
def _fizzling(play: Play, step: VerdictStep) -> Iterator[None]:
    """Takes back a step that proves impossible, and tells the GM. Refusing it would refuse somebody else's answer."""
    table, count, stack, chain = play.table, len(play.events), list(play.stack), play.chain
    try:
        yield
        keep_seats_on_their_sides(play, table.encounter)
    except Impossible as impossible:
        play.table, play.stack, play.chain, play.scheduled = table, stack, chain, []
        del play.events[count:]
        who = step.taken.who if isinstance(step.taken, Declared) and step.taken.who in play.state.fighters else "gm"
        play.emit(Fizzled(who, humanize(step.taken.step.do()), impossible.objection), "gm")
        if step.resolves:
            resolve(play)
