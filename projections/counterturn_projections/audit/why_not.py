"""Explains why a combatant could or could not react to a step."""

from collections.abc import Iterator

from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.interrupts.reactions import TIMINGS
from counterturn_domain.engine.interrupts.triggers import Declaring, Stepped, Trigger
from counterturn_domain.engine.mechanics.movement import Leaving, Walk, begin_move
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.rule import Objection
from counterturn_domain.engine.rulebook import G7, G12, G21
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.readying.actions import Readied
from counterturn_projections.audit.citations import cite_for
from counterturn_projections.audit.history import LoggedEvent, Viewer
from counterturn_projections.audit.traces import Trace
from counterturn_projections.narration.entries import PerceivedEvent
from counterturn_projections.wire.audit import WhyNot
from counterturn_projections.wire.view import Named


def why_not(viewer: Viewer, trace: Trace) -> Iterator[WhyNot]:
    """Whether each of the viewer's combatants could react to a step, as far as the viewer knew at the time."""
    first, cause = trace.opening
    if not isinstance(cause, ev.Declared) or not isinstance(cause.step, Declaration) or cause.step.secret:
        return
    audience = viewer.audience(first)
    perceived = next((one for one in viewer.perceived_in(first) if one.event is cause), None)
    on_this_side = [logged for logged in trace.direct if viewer.audience(logged[0]).side == audience.side]
    if perceived is None:
        yield from _hit_by_unseen(viewer, on_this_side)
        return
    direct = [event for _, event in on_this_side]
    for one in perceived.listener.before.fighters.values():
        if not audience.trusted_by(one):
            continue
        named, offered = Named(one.id, one.name), list(dict.fromkeys(_reactions_offered(one, direct)))
        yield from (WhyNot(named, True, text, None) for text in offered)
        withheld = [event for event in direct if isinstance(event, ev.ReactionWithheld) and event.who == one.id]
        for prompt, objection in dict.fromkeys((event.prompt, event.objection) for event in withheld):
            yield WhyNot(named, False, f"No {humanize(prompt)}: {objection.text}", cite_for(perceived, objection.rule))
        if cause.step.counts and one.id != cause.who and not (offered or withheld):
            for objection in _never_set_off(perceived, cause, one, direct):
                yield WhyNot(named, False, objection.text, cite_for(perceived, objection.rule))


def _hit_by_unseen(viewer: Viewer, direct: list[LoggedEvent]) -> Iterator[WhyNot]:
    """For a step whose declaration the viewer did not perceive: those of its combatants that were struck."""
    for _, perceived in viewer.among(direct):
        if isinstance(wound := perceived.event, ev.Harmed) and perceived.listener.trusted(wound.who):
            name = perceived.listener.name(wound.who)
            objection = G7.forbids(f"{name} did not see where it came from")
            yield WhyNot(Named(wound.who, name), False, objection.text, cite_for(perceived, objection.rule))


def _reactions_offered(one: Combatant, direct: list[ev.Event]) -> Iterator[str]:
    for event in direct:
        match event:
            case ev.Prompted(waiting=waiting) if waiting.on == one.id and waiting.kind != "roll":
                yield f"{one.name} was asked: {humanize(waiting.kind)}."
            case ev.Declared(how="order") if event.who == one.id:
                yield f"{one.name}'s standing order answered: {humanize(event.prompt or '')}."
            case ev.Unmarked(mark=Readied()) if event.who == one.id:
                yield f"{one.name}'s readied action was used up."


def _never_set_off(
    perceived: PerceivedEvent, cause: ev.Declared, one: Combatant, direct: list[ev.Event]
) -> Iterator[Objection]:
    """Why a step set off none of this combatant's reactions."""
    state, actor = perceived.listener.before, perceived.listener.before.fighters[cause.who]
    if state.phase == "staging":
        yield G21.forbids("Nothing reacts before round one")
    elif one.down:
        yield G12.forbids(f"{one.name} was down")
    elif not any(state.space.sees(one, replace(actor, at=tile)) for tile in (actor.at, *_tiles_entered(actor, direct))):
        yield G7.forbids(f"{one.name} did not see {actor.name}")
    else:
        system, known = perceived.listener.system, perceived.listener.audience.knows(state)
        triggers = _triggers(system, state, cause, direct)
        kinds = dict.fromkeys(kind for trigger in triggers for kind in system.reactions_to(type(trigger)))
        for kind in sorted(kinds, key=lambda kind: TIMINGS.index(kind.timing)):
            answers = (kind.set_off(system, known, one, each) for each in triggers if isinstance(each, kind.triggers))
            if objection := next((answer for answer in answers if isinstance(answer, Objection)), None):
                yield objection
        if kinds and all(kind.timing == "readied" for kind in kinds):
            yield system.economy.readying_rule.forbids(f"{triggers[0].noun} sets off nothing but a readied action")


def _triggers(system: System, state: Encounter, cause: ev.Declared, direct: list[ev.Event]) -> list[Trigger]:
    """The triggers that a declaration raised, worked out again from its events."""
    assert isinstance(cause.step, Declaration)
    actor = state.fighters[cause.who]
    if not isinstance(cause.step, Walk):
        return [Declaring(actor, cause.step.tags(Scene.of(system, state, actor.id, cause.how)))]
    triggers: list[Trigger] = []
    for tile in _tiles_entered(actor, direct) or [actor.at]:
        moved = replace(actor, at=tile)
        triggers += Leaving(actor, begin_move(actor, (tile,), cause.how)), Stepped(moved, actor.at)
        actor = moved
    return triggers


def _tiles_entered(actor: Combatant, direct: list[ev.Event]) -> list[Tile]:
    return [event.to for event in direct if isinstance(event, ev.Moved) and event.who == actor.id]
