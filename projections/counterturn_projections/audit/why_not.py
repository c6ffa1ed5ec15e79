"""Why a combatant had no reaction to a blow."""

from collections.abc import Iterator

from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import spoken
from counterturn_domain.engine.interrupts.reactions import TIMINGS
from counterturn_domain.engine.interrupts.triggers import Declaring, Stepped, Trigger
from counterturn_domain.engine.mechanics.movement import Leaving, Walk, set_out
from counterturn_domain.engine.model.state import Encounter, Fighter
from counterturn_domain.engine.rule import Objection
from counterturn_domain.engine.rulebook import G7, G12, G21
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.readying.actions import Readied
from counterturn_projections.audit.citations import cite_for
from counterturn_projections.audit.history import Logged, Viewer
from counterturn_projections.audit.traces import Blow
from counterturn_projections.narration.entries import Heard
from counterturn_projections.wire.audit import WhyNot
from counterturn_projections.wire.view import Named


def why_not(viewer: Viewer, blow: Blow) -> Iterator[WhyNot]:
    """Whether each of the viewer's combatants could react to a blow, as far as the viewer knew at the time."""
    first, act = blow.opening
    if not isinstance(act, ev.Declared) or not isinstance(act.step, Declaration) or act.step.secret:
        return
    audience = viewer.audience(first)
    heard = next((one for one in viewer.hears(first) if one.event is act), None)
    on_this_side = [logged for logged in blow.direct if viewer.audience(logged[0]).side == audience.side]
    if heard is None:
        yield from _taken_unawares(viewer, on_this_side)
        return
    direct = [event for _, event in on_this_side]
    for one in heard.listener.before.fighters.values():
        if not audience.trusted_by(one):
            continue
        named, chances = Named(one.id, one.name), list(dict.fromkeys(_chances(one, direct)))
        yield from (WhyNot(named, True, text, None) for text in chances)
        withheld = [event for event in direct if isinstance(event, ev.Withheld) and event.who == one.id]
        for prompt, objection in dict.fromkeys((event.prompt, event.objection) for event in withheld):
            yield WhyNot(named, False, f"No {spoken(prompt)}: {objection.text}", cite_for(heard, objection.rule))
        if act.step.counts and one.id != act.who and not (chances or withheld):
            for objection in _never_set_off(heard, act, one, direct):
                yield WhyNot(named, False, objection.text, cite_for(heard, objection.rule))


def _taken_unawares(viewer: Viewer, direct: list[Logged]) -> Iterator[WhyNot]:
    """For a blow whose declaration the viewer did not perceive: those of its combatants that were struck."""
    for _, heard in viewer.among(direct):
        if isinstance(wound := heard.event, ev.Harmed) and heard.listener.trusted(wound.who):
            name = heard.listener.name(wound.who)
            objection = G7.forbids(f"{name} did not see where it came from")
            yield WhyNot(Named(wound.who, name), False, objection.text, cite_for(heard, objection.rule))


def _chances(one: Fighter, direct: list[ev.Event]) -> Iterator[str]:
    for event in direct:
        match event:
            case ev.Prompted(waiting=waiting) if waiting.on == one.id and waiting.kind != "roll":
                yield f"{one.name} was asked: {spoken(waiting.kind)}."
            case ev.Declared(how="order") if event.who == one.id:
                yield f"{one.name}'s standing order answered: {spoken(event.prompt or '')}."
            case ev.Unmarked(mark=Readied()) if event.who == one.id:
                yield f"{one.name}'s readied action was used up."


def _never_set_off(heard: Heard, act: ev.Declared, one: Fighter, direct: list[ev.Event]) -> Iterator[Objection]:
    state, actor = heard.listener.before, heard.listener.before.fighters[act.who]
    if state.phase == "staging":
        yield G21.forbids("Nothing reacts before round one")
    elif one.down:
        yield G12.forbids(f"{one.name} was down")
    elif not any(state.space.sees(one, replace(actor, at=tile)) for tile in (actor.at, *_tiles_entered(actor, direct))):
        yield G7.forbids(f"{one.name} did not see {actor.name}")
    else:
        system, known = heard.listener.system, heard.listener.audience.knows(state)
        triggers = _triggers(system, state, act, direct)
        kinds = dict.fromkeys(kind for trigger in triggers for kind in system.reactions_to(type(trigger)))
        for kind in sorted(kinds, key=lambda kind: TIMINGS.index(kind.timing)):
            answers = (kind.set_off(system, known, one, each) for each in triggers if isinstance(each, kind.triggers))
            if objection := next((answer for answer in answers if isinstance(answer, Objection)), None):
                yield objection
        if kinds and all(kind.timing == "readied" for kind in kinds):
            yield system.economy.readying_rule.forbids(f"{triggers[0].noun} sets off nothing but a readied action")


def _triggers(system: System, state: Encounter, act: ev.Declared, direct: list[ev.Event]) -> list[Trigger]:
    """The triggers that a declaration raised, worked out again from its events."""
    assert isinstance(act.step, Declaration)
    actor = state.fighters[act.who]
    if not isinstance(act.step, Walk):
        return [Declaring(actor, act.step.tags(Scene.of(system, state, actor.id, act.how)))]
    triggers: list[Trigger] = []
    for tile in _tiles_entered(actor, direct) or [actor.at]:
        moved = replace(actor, at=tile)
        triggers += Leaving(actor, set_out(actor, (tile,), act.how)), Stepped(moved, actor.at)
        actor = moved
    return triggers


def _tiles_entered(actor: Fighter, direct: list[ev.Event]) -> list[Tile]:
    return [event.to for event in direct if isinstance(event, ev.Moved) and event.who == actor.id]
