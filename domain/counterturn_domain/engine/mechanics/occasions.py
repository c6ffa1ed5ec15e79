"""What a trigger is to one watcher, in the terms of an ability's `when`."""

from msgspec.structs import replace

from counterturn_domain.engine.interrupts.triggers import Observable, Stepped
from counterturn_domain.engine.mechanics.movement import Leaving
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
    if isinstance(trigger, Stepped | Leaving):
        met = when == "enters" or _step_is(system, state, watcher, trigger, when)
        return replace(trigger.occasion(), when=when, subject=watcher.id) if met else None
    return None if when == "round_end" and trigger.actor.id != watcher.id else trigger.occasion()


def _step_is(system: System, state: Encounter, watcher: Combatant, step: Stepped | Leaving, when: When) -> bool:
    mover, space = step.actor, state.space
    if mover.id == watcher.id or not space.sees(watcher, mover):
        return False
    other_end = replace(mover, at=step.to if isinstance(step, Leaving) else step.start)
    if when == "appears":
        return not space.sees(watcher, other_end)
    reach = system.sheets.reach(state, watcher)
    return space.within(watcher, mover, reach) and not space.within(watcher, other_end, reach)
