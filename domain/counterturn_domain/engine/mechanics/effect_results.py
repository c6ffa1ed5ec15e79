"""What one effect of an ability leaves for the later ones: `dealt` and `hits`.

The later effects are on the stack by then, so each is given the new numbers there. That is not undone if the running
stage has to wait: record a result after the stage's last roll.
"""

from collections.abc import Callable

from msgspec.structs import replace

from counterturn_domain.engine.frames import Frame
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.play import Play
from counterturn_domain.values import Value


class ContextFrame(Frame, kw_only=True):
    """The base of the frames that run an ability's effects. `who` is the ability's owner."""

    context: Context

    def runs_for(self) -> str | None:
        """The one creature that it is for, if it is one of several like it. What the others take is nothing to it."""
        return None


class Dealer(Value):
    """The effect that some damage or a drain comes from, which is told what that really took."""

    run: str
    target: str = ""
    """The target for whom the effect runs, if it runs for each."""
    adds: bool = False
    """Whether it counts together with the last, as it does for all but the first of those in an effect's own area."""


def record_dealt(play: Play, dealer: Dealer, amount: int) -> None:
    """Sets `dealt` for the effects that have yet to run."""

    def with_dealt(context: Context) -> Context:
        if dealer.target:
            others = {who: taken for who, taken in context.taken.items() if who}
            return replace(context, taken=others | {dealer.target: amount})
        return replace(context, taken={"": amount + dealer.adds * context.taken.get("", 0)})

    _update(play, dealer.run, with_dealt, dealer.target)


def record_hit(play: Play, context: Context) -> Context:
    """Counts a hit for the effects that have yet to run, and returns this context with it counted too."""
    _update(play, context.run, lambda later: replace(later, hits=later.hits + 1))
    return replace(context, hits=context.hits + 1)


def dealt_so_far(context: Context, target: str | None) -> int:
    """What `dealt` is to an effect that runs for this target. One that runs once for them all gets the sum."""
    if target is None and not context.in_branch:
        return sum(context.taken.values())
    return context.taken.get(target or context.target or "", context.taken.get("", 0))


def _update(play: Play, run: str, change: Callable[[Context], Context], target: str = "") -> None:
    """Changes the contexts of this use of an ability, and of those that it lies within."""
    for place, frame in enumerate(play.stack):
        if not isinstance(frame, ContextFrame) or (target and frame.runs_for() not in (None, target)):
            continue
        if f"{run}/".startswith(f"{frame.context.run}/"):
            play.stack[place] = replace(frame, context=change(frame.context))
