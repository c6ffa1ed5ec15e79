"""The verdicts that change something: a correction of how things are, and an amendment of how they went."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from msgspec.structs import replace

from counterturn_domain.engine.commands.rulings.base import Ruling
from counterturn_domain.engine.commands.rulings.combat_flow import Allow
from counterturn_domain.engine.commands.rulings.rewinds import RewindingRuling, rewind
from counterturn_domain.engine.commands.rulings.verdict_steps import RestOfVerdict, VerdictStep, take_steps
from counterturn_domain.engine.events import Declared, Event, Rewound, Rolled, Ruled
from counterturn_domain.engine.model.state import SpareDie
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.model.table import Moment, Table
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rulebook import GM


def is_a_change(kind: type[Step]) -> bool:
    """Whether a verdict can carry it. It must act on the encounter, so that undoing the verdict undoes it too."""
    return issubclass(kind, Ruling) and kind.resumes_play


def correct(play: Play, changes: Sequence[Step]) -> None:
    """Applies a verdict's changes to things as they are now."""
    take_steps(play, play.chain, [VerdictStep(Ruled(change), is_change=True) for change in changes])


def amend(play: Play, entry: int, changes: Sequence[Step], instead: Step | None) -> None:
    """Goes back to before an entry, applies `changes`, and goes through its resolution again with the same dice."""
    moments = resolution(play.table, entry)
    if not moments:
        raise GM.rules_out(f"Entry {entry} changed nothing, so there is nothing to resolve again")
    if (waiting := moments[-1].encounter.waiting) and any(isinstance(one, RestOfVerdict) for one in waiting.stack):
        raise GM.rules_out("An earlier verdict is waiting for the open prompt. Have that answered first")
    earlier = [taken.step for taken in steps_taken_in(already_amended(moments[0].events))]
    steps_taken = [taken for moment in moments for taken in steps_taken_in(moment.events)][len(earlier) :]
    replacement = None
    if instead is not None:
        if (replaced := replaceable(moments[0].events)) is None:
            raise GM.rules_out("That entry is no declaration or answer to replace")
        replacement = replace(replaced, step=instead, waived=())
        steps_taken = [replacement if taken is replaced else taken for taken in steps_taken]
    opening = steps_taken[0] if any(steps_taken_in(moments[0].events)) else None

    chain = play.chain
    rewind(play, play.table.just_before(entry), keeps_dice=True)
    play.spare = _dice_of(moments)
    # What an earlier verdict still had to do at that point is among the steps taken.
    play.stack = [frame for frame in play.stack if not isinstance(frame, RestOfVerdict)]
    # Play goes on only after the last change: one that closes the prompt must not settle it before the others apply.
    every = (*earlier, *changes)
    steps = [VerdictStep(Ruled(one), is_change=True, resolves=n == len(every)) for n, one in enumerate(every, start=1)]
    for taken in steps_taken:
        needed = isinstance(taken, Ruled) or taken is replacement or (taken is opening and taken.how != "answer")
        steps.append(VerdictStep(taken, needed=needed))
    take_steps(play, chain, steps)


def resolution(table: Table, entry: int) -> list[Moment]:
    """The entry's moment, and those after it up to the first that left nothing open. Empty if it changed nothing."""
    moments = table.moments_since(entry - 1)
    if not moments or moments[0].n != entry:
        return []
    last = next((i for i, moment in enumerate(moments) if moment.encounter.waiting is None), len(moments))
    return moments[: last + 1]


def replaceable(events: Iterable[Event]) -> Declared | None:
    """What `instead` replaces in an entry."""
    return next((taken for taken in steps_taken_in(events) if isinstance(taken, Declared)), None)


def already_amended(events: Sequence[Event]) -> list[Event]:
    """If an entry is itself an amendment, its events before its declaration. A further amendment builds on those."""
    declared = replaceable(events)
    if declared is None or not any(isinstance(event, Rewound) for event in events):
        return []
    return list(takewhile(lambda event: event is not declared, events))


def _dice_of(moments: list[Moment]) -> list[SpareDie]:
    """Each die that a resolution rolled, and each that an earlier amendment is still keeping for it."""
    rolls = (event for moment in moments for event in moment.events if isinstance(event, Rolled))
    rolled = [SpareDie(one.who, one.purpose, *die) for one in rolls for die in zip(one.sides, one.faces, strict=True)]
    waiting = moments[-1].encounter.waiting
    return [*rolled, *(waiting.spare if waiting else ())]


def steps_taken_in(events: Iterable[Event]) -> Iterator[Declared | Ruled]:
    """What people chose. Standing orders and readied actions follow by themselves."""
    for event in events:
        match event:
            case Declared(how="turn" | "staging" | "answer"):
                yield event
            case Ruled() if not isinstance(event.step, RewindingRuling | Allow):
                yield event
