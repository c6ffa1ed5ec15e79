"""What a trigger is to one watcher, in the terms of an ability's `when`."""

from msgspec.structs import replace

from counterturn_domain.engine.interrupts.triggers import Observable, Stepped
from counterturn_domain.engine.mechanics.movement import Leaving
from counterturn_domain.engine.mechanics.zones import entered
from counterturn_domain.engine.model.bearing import words_for
from counterturn_domain.engine.model.occasions import Occasion, When
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.system import System

_AFTER_A_STEP: tuple[When, ...] = ("appears", "in_reach", "enters")


def moments_of(trigger: Trigger) -> tuple[When, ...]:
    """Each `when` that a trigger can be to somebody."""
    if isinstance(trigger, Stepped):
        return _AFTER_A_STEP
    return (trigger.when,) if isinstance(trigger, Observable) else ()


def occasion_for(system: System, state: Encounter, watcher: Combatant, trigger: Trigger, when: When) -> Occasion | None:
    """The occasion that a trigger gives to a watcher who waits for `when`, if it gives one.

    The subject of a step is the watcher. A round ends once for each, with the watcher as its actor.
    """
    if not isinstance(trigger, Observable) or when not in moments_of(trigger):
        return None
    if isinstance(trigger, Stepped) and when == "enters":
        return _entering(state, watcher, trigger)
    if isinstance(trigger, Stepped | Leaving):
        met = _step_is(system, state, watcher, trigger, when)
        return replace(trigger.occasion(), when=when, subject=watcher.id) if met else None
    return None if when == "round_end" and trigger.actor.id != watcher.id else trigger.occasion()


def _entering(state: Encounter, watcher: Combatant, step: Stepped) -> Occasion | None:
    """A step into zones or auras, whose conditions are its tags. Other sides notice only those that are no secret."""
    mover = step.actor
    if not mover.marks or not (mover.id == watcher.id or state.space.sees(watcher, mover)):
        return None
    marks = entered(state, mover, step.start)
    noticed = [mark for mark in marks if mark.public or watcher.side == mover.side or watcher.id == mark.source]
    tags = tuple(dict.fromkeys(word for mark in noticed for word in words_for(state.content, mark.name)))
    return replace(step.occasion(), subject=watcher.id, tags=tags) if tags else None


def _step_is(system: System, state: Encounter, watcher: Combatant, step: Stepped | Leaving, when: When) -> bool:
    mover, space = step.actor, state.space
    if mover.id == watcher.id or not space.sees(watcher, mover):
        return False
    other_end = replace(mover, at=step.to if isinstance(step, Leaving) else step.start)
    if when == "appears":
        return not space.sees(watcher, other_end)
    reach = system.attacks.melee_reach(state, watcher) if when == "leaving" else system.sheets.reach(state, watcher)
    return space.within(watcher, mover, reach) and not space.within(watcher, other_end, reach)
