"""The part of "why not" that is about abilities with a `when`: which were offered, and why the others were not."""

from collections.abc import Iterator

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.abilities.outlines import definition
from counterturn_domain.engine.abilities.reacting.due import (
    SideEvaluator,
    is_due,
    is_evident,
    known_at,
    notices,
    touches,
)
from counterturn_domain.engine.abilities.reacting.index import MOMENTS, contexts_of, waiting_for
from counterturn_domain.engine.abilities.reacting.moments import concerned
from counterturn_domain.engine.abilities.reacting.prompt import OptionalAbilities
from counterturn_domain.engine.interrupts.triggers import Observable, RoundEnding
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.mechanics.occasions import moments_of
from counterturn_domain.engine.model.bearing import Owned
from counterturn_domain.engine.model.occasions import Occasion, When
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import RaisedTrigger
from counterturn_domain.engine.rule import Objection
from counterturn_domain.engine.rulebook import G7, G26
from counterturn_domain.engine.system import System
from counterturn_projections.audience import Audience
from counterturn_projections.audit.traces import Trace
from counterturn_projections.audit.unmet_filters import UnmetFilter

_NO_STEP: dict[When | None, str] = {
    "leaving": "No step took {mover} out of {owner}'s reach, in plain sight",
    "appears": "No step brought {mover} into {owner}'s sight",
    "in_reach": "No step brought {mover} within {owner}'s reach, in plain sight",
    "enters": "No step took {mover} into its zone or its range",
}
_SECRET = "Its condition turns on something that this side does not know"


def has_triggered_abilities(trace: Trace) -> bool:
    """Whether anybody had an ability with a `when` while a trace ran."""
    entries = {entry.n: entry for entry, _ in (trace.opening, *trace.followed)}.values()
    tables = (table for entry in entries for table in (entry.before, entry.after) if table.latest)
    return any(waiting_for(table.encounter, MOMENTS) for table in tables)


def waits_for_any(state: Encounter, one: Combatant) -> bool:
    return any(owner.id == one.id for owner, _ in waiting_for(state, MOMENTS))


def ability_offer(state: Encounter, event: ev.Event) -> tuple[str, str] | None:
    """If an event is a prompt for abilities, or one's use without a prompt: whose it is, and a sentence."""
    match event:
        case ev.Prompted(waiting=waiting) if isinstance(waiting.question, OptionalAbilities):
            who, did = waiting.question.who, f" was asked: {' or '.join(_names(state, event))}"
        case ev.Declared(how="automatic", step=Invoke() as step):
            who, did = event.who, f"'s {step.title(state)} was set off"
        case ev.Declared(how="order", step=Invoke() as step):
            who, did = event.who, f"'s standing order answered: {step.title(state)}"
        case _:
            return None
    return (who, f"{state.fighters[who].name}{did}.") if who in state.fighters else None


def _names(state: Encounter, event: ev.Prompted) -> list[str]:
    question = event.waiting.question
    keys = question.abilities if isinstance(question, OptionalAbilities) else ()
    return [definition(state.content, key).name for key in keys]


def not_due(
    system: System, triggers: list[tuple[Audience, RaisedTrigger]], told: list[ev.Event]
) -> Iterator[ev.ReactionWithheld]:
    """Why each of the viewer's abilities for these triggers was not set off. The log has the rest, among `told`."""
    if not triggers:
        return
    settled = set(_settled(triggers[0][1].state, told))
    reasons: dict[tuple[str, str], Objection] = {}
    for audience, raised in triggers:
        for owner, owned, occasion in _waiting(system, audience, raised):
            key = owner.id, owned.definition.name
            if occasion is None:
                text = _NO_STEP[owned.definition.when].format(mover=raised.trigger.actor.name, owner=owner.name)
                reasons.setdefault(key, G26.forbids(text))
            elif objection := _objection(system, raised.state, audience, owner, owned, occasion):
                reasons[key] = objection
    for (who, name), objection in reasons.items():
        if (who, name) not in settled:
            yield ev.ReactionWithheld(who, OptionalAbilities.kind(), objection, name)


def _settled(state: Encounter, told: list[ev.Event]) -> Iterator[tuple[str, str]]:
    """The owner and the name of each ability that these events say was used, offered or withheld."""
    for event in told:
        match event:
            case ev.ReactionWithheld():
                yield event.who, event.ability
            case ev.Declared(step=Invoke() as step):
                yield event.who, step.title(state)
            case ev.Prompted():
                yield from ((event.waiting.on, name) for name in _names(state, event))


def _waiting(
    system: System, audience: Audience, raised: RaisedTrigger
) -> Iterator[tuple[Combatant, Owned, Occasion | None]]:
    """The audience's abilities for a trigger that it saw, with their occasions. A step may give one of them none."""
    state, trigger = raised.state, raised.trigger
    if not isinstance(trigger, Observable) or not state.in_play:
        return
    if not (audience.sees(state, trigger.actor) or isinstance(trigger, RoundEnding)):
        return
    occasions = {(owner.id, owned.id): occasion for owner, owned, occasion in concerned(system, state, trigger)}
    for owner, abilities in waiting_for(state, moments_of(trigger)):
        for owned in abilities if audience.trusted_by(owner) else ():
            occasion = occasions.get((owner.id, owned.id))
            if occasion or (_waits_for_step(owned, trigger) and owner.id != trigger.actor.id):
                yield owner, owned, occasion


def _waits_for_step(owned: Owned, trigger: Observable) -> bool:
    return owned.definition.when in _NO_STEP and owned.definition.when in moments_of(trigger)


def _objection(
    system: System, state: Encounter, audience: Audience, owner: Combatant, owned: Owned, occasion: Occasion
) -> Objection | None:
    """Why an ability was not due, in terms of what the audience knows. None if it was."""
    automatic, context = owned.definition.automatic, contexts_of(owner.id, owned, occasion)[0]
    if not notices(state, owner, occasion) and (audience.side or not automatic):
        return G7.forbids(f"{owner.name} {'was down' if owner.down else 'did not see it'}")
    if not touches(state, owner, owned, occasion):
        return G26.forbids(f"{owner.name} had no clear line to it")
    if audience.side and not is_evident(system, state, owner, owned, occasion):
        return G26.forbids(_SECRET)
    if is_due(system, state, owner, owned, occasion):
        return None
    known = state if audience.side is None and automatic else known_at(state, owner, occasion)
    evaluator = (Evaluator if known is state else SideEvaluator)(system, known, context)
    return G26.forbids(UnmetFilter(evaluator, known, context).reason(owned.definition.only_if))
