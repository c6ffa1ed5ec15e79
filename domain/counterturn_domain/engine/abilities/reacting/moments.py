"""Which of a combatant's abilities a trigger concerns, before any `if` is tested."""

from collections.abc import Iterator

from msgspec.structs import replace

from counterturn_domain.engine.abilities.reacting.index import waiting_for
from counterturn_domain.engine.interrupts.triggers import Observable, RoundEnding, Stepped
from counterturn_domain.engine.mechanics.occasions import moments_of, occasion_for
from counterturn_domain.engine.mechanics.zones import entered
from counterturn_domain.engine.model.bearing import Owned
from counterturn_domain.engine.model.conditions import Implied
from counterturn_domain.engine.model.filters import Filter, listed
from counterturn_domain.engine.model.occasions import Occasion, When
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system import System

EVERY_STEP = "step"
"""An `enters` ability whose `if` asks for this tag is set off by every step inside, and not only by the step in."""


def concerned(system: System, state: Encounter, trigger: Observable) -> Iterator[tuple[Combatant, Owned, Occasion]]:
    """Each ability that waits for this trigger, after its owner and before what the trigger is to that owner.

    A round's end is one moment for everybody, so it all comes with the first combatant's trigger.
    """
    ends_round = isinstance(trigger, RoundEnding)
    if ends_round and trigger.actor.id != state.order[0].id:
        return
    for owner, abilities in waiting_for(state, moments_of(trigger)):
        own = replace(trigger, actor=owner) if ends_round else trigger
        for owned in abilities:
            occasions = (_occasion(system, state, owner, owned, own, when) for when in owned.definition.moments)
            if occasion := next(filter(None, occasions), None):
                yield owner, owned, occasion


def _occasion(
    system: System, state: Encounter, owner: Combatant, owned: Owned, trigger: Observable, when: When
) -> Occasion | None:
    occasion = occasion_for(system, state, owner, trigger, when)
    if not (isinstance(trigger, Stepped) and when == "enters"):
        return occasion
    step = occasion or replace(trigger.occasion(), subject=owner.id)
    met = _enters(state, owner, owned, trigger) or _names_zone(owned, step)
    return replace(step, tags=(*step.tags, EVERY_STEP)) if met else None


def _names_zone(owned: Owned, step: Occasion) -> bool:
    """Whether its `if` asks for a tag of a zone that the step leads into, whoever laid that."""
    test = owned.definition.only_if
    return test is not None and not set(test.tags).isdisjoint(step.tags)


def _enters(state: Encounter, owner: Combatant, owned: Owned, step: Stepped) -> bool:
    """Whether a step leads into the zone that grants the ability, into one of its owner's, or into its range."""
    mover, granting, test = step.actor, owned.granted_by, owned.definition.only_if or Filter()
    every_step = EVERY_STEP in test.tags
    ground = [mark for mark in mover.all(Implied) if _is_of_ground(mark)]
    if ground and not every_step:
        ground = entered(state, mover, step.start)
    if granting and any(isinstance(mark, Implied) and _is_of_ground(mark) for mark in granting.marks):
        return mover.id == owner.id and any(mark.name == granting.id for mark in ground)
    if mover.id == owner.id:
        about_itself = test.actor is not None and "me" in listed(test.actor.relation)
        return (about_itself and every_step) or bool(ground and (about_itself or granting))
    if any(mark.source == owner.id for mark in ground):
        return True
    reach = test.actor.within if test.actor and test.actor.within is not None else owned.definition.range
    within = state.space.within
    return within(owner, mover, reach) and (every_step or not within(owner, replace(mover, at=step.start), reach))


def _is_of_ground(mark: Implied) -> bool:
    return mark.origin in ("zone", "aura")
