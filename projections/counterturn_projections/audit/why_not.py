"""Explains why a combatant could or could not react to a step."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.interrupts.reactions import TIMINGS, Reaction
from counterturn_domain.engine.interrupts.triggers import Declaring, Stepped
from counterturn_domain.engine.mechanics.movement import Leaving, Walk, begin_move
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.trigger import Trigger
from counterturn_domain.engine.play import RaisedTrigger
from counterturn_domain.engine.rule import Objection
from counterturn_domain.engine.rulebook import G7, G12, G21, G58
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.readying.readied import Readied
from counterturn_projections.audience import Audience
from counterturn_projections.audit.ability_reasons import ability_offer, has_triggered_abilities, not_due, waits_for_any
from counterturn_projections.audit.citations import cite_for
from counterturn_projections.audit.history import LoggedEvent, Viewer
from counterturn_projections.audit.traces import Trace
from counterturn_projections.narration.entries import PerceivedEvent
from counterturn_projections.wire.audit import WhyNot
from counterturn_projections.wire.view import Named

_REBUILT = (Declaring, Leaving, Stepped)
"""The triggers that "why not" works out from a declaration's events, also where it raised none."""


def why_not(viewer: Viewer, trace: Trace) -> Iterator[WhyNot]:
    """Whether each of the viewer's combatants could react to a step, as far as the viewer knew at the time."""
    told = list(_to_a_declaration(viewer, trace))
    if _reacts_to_more(viewer.history.system) or has_triggered_abilities(trace):
        for reason in _to_other_triggers(viewer, trace):
            if reason not in told:
                told.append(reason)
    return iter(told)


def _to_other_triggers(viewer: Viewer, trace: Trace) -> Iterator[WhyNot]:
    """For the triggers that came of a declaration, of a ruling, or of turns and rounds."""
    first, opening = trace.opening
    perceived = next((one for one in viewer.perceived_in(first) if one.event is opening), None)
    if perceived is None:
        return
    is_step = isinstance(opening, ev.Declared | ev.Ruled)
    direct = trace.direct if is_step else [(first, event) for event in first.events if event.cause is None]
    told = [one.event for _, one in viewer.among(direct)]
    raised = list(_raised_in(viewer, trace))
    withheld = [
        one for one in (*told, *not_due(viewer.history.system, raised, told)) if type(one) is ev.ReactionWithheld
    ]
    reasons = [(one.who, _withheld(one), one.objection.rule) for one in withheld]
    reasons += [(who, objection.text, objection.rule) for who, objection in _objections_in(viewer, raised)]
    for event in told:
        if (offer := ability_offer(perceived.listener.before, event)) and perceived.listener.trusted(offer[0]):
            yield WhyNot(Named(offer[0], perceived.listener.name(offer[0])), True, offer[1], None)
    for who, text, rule in reasons:
        yield WhyNot(Named(who, perceived.listener.name(who)), False, text, cite_for(perceived, rule))


def _withheld(event: ev.ReactionWithheld) -> str:
    return f"No {event.ability or humanize(event.prompt)}: {event.objection.text}"


def _to_a_declaration(viewer: Viewer, trace: Trace) -> Iterator[WhyNot]:
    """For the declaring of a step, and for each tile of a move."""
    first, cause = trace.opening
    if not isinstance(cause, ev.Declared) or not isinstance(cause.step, Declaration) or cause.step.secret:
        return
    audience = viewer.audience(first)
    perceived = next((one for one in viewer.perceived_in(first) if one.event is cause), None)
    on_this_side = [logged for logged in trace.direct if viewer.audience(logged[0]).side == audience.side]
    if perceived is None:
        yield from _hit_by_unseen(viewer, on_this_side)
        return
    state, direct = perceived.listener.before, [event for _, event in on_this_side]
    for one in state.fighters.values():
        if not audience.trusted_by(one):
            continue
        named, offered = Named(one.id, one.name), list(dict.fromkeys(_reactions_offered(state, one, direct)))
        yield from (WhyNot(named, True, text, None) for text in offered)
        withheld = [event for event in direct if isinstance(event, ev.ReactionWithheld) and event.who == one.id]
        withheld = list(filter(audience.perceived, withheld))
        for text, rule in dict.fromkeys((_withheld(event), event.objection.rule) for event in withheld):
            yield WhyNot(named, False, text, cite_for(perceived, rule))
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


def _reactions_offered(state: Encounter, one: Combatant, direct: list[ev.Event]) -> Iterator[str]:
    for event in direct:
        match event:
            case _ if offer := ability_offer(state, event):
                if offer[0] == one.id:
                    yield offer[1]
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
        known = _with_closeness(known, direct)
        triggers = _triggers(system, state, cause, direct)
        kinds = dict.fromkeys(kind for trigger in triggers for kind in system.reactions_to(type(trigger)))
        for kind in sorted(kinds, key=lambda kind: TIMINGS.index(kind.timing)):
            answers = (kind.set_off(system, known, one, each) for each in triggers if isinstance(each, kind.triggers))
            if objection := next((answer for answer in answers if isinstance(answer, Objection)), None):
                yield objection
        if {kind.timing for kind in kinds} - {"last"} == {"readied"} and not waits_for_any(state, one):
            yield system.economy.readying_rule.forbids(f"{triggers[0].noun} sets off nothing but a readied action")
        if not state.has_map and one.side != actor.side and not known.space.adjacent(one, actor):
            yield G58.forbids(
                f"{one.name} was not known to be close to {actor.name}. One who was can interject, for the GM to allow"
            )


def _with_closeness(state: Encounter, direct: list[ev.Event]) -> Encounter:
    """With no map, the encounter once a declaration has shown who is close, and where its move leads."""
    opening = takewhile(lambda event: not isinstance(event, ev.Moved | ev.Rolled | ev.Prompted), direct)
    for event in opening:
        if isinstance(event, ev.CloseSet | ev.SpotsSet):
            state = event.change(state)
    return state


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


def _reacts_to_more(system: System) -> bool:
    """Whether a system has a reaction to any other trigger."""
    return any(trigger not in _REBUILT for kind in system.members(Reaction) for trigger in kind.triggers)


def _objections_in(viewer: Viewer, triggers: list[tuple[Audience, RaisedTrigger]]) -> Iterator[tuple[str, Objection]]:
    """For each of the viewer's combatants, by id, why each reaction that the trace never set off did not come."""
    system = viewer.history.system
    set_off: set[tuple[str, type[Reaction]]] = set()
    objections: dict[tuple[str, type[Reaction]], Objection] = {}
    for audience, raised in triggers:
        for one in filter(audience.trusted_by, raised.state.fighters.values()):
            for kind in system.reactions_to(type(raised.trigger)):
                if not raised.state.in_play and not kind.before_round_one:
                    continue
                answer = kind.set_off(system, raised.state, one, raised.trigger)
                if isinstance(answer, Reaction):
                    set_off.add((one.id, kind))
                elif answer and type(raised.trigger) not in _REBUILT:
                    told = answer if audience.side is None else _as_known(system, audience, kind, one.id, raised)
                    if told:
                        objections.setdefault((one.id, kind), told)
    return ((who, objection) for (who, kind), objection in objections.items() if (who, kind) not in set_off)


def _raised_in(viewer: Viewer, trace: Trace) -> Iterator[tuple[Audience, RaisedTrigger]]:
    """The triggers that a trace's opening and answers raised, found by deciding their entries again.

    For an event with no cause, such as a turn's start, they are those of its entry that lay within no step.
    """
    first, opening = trace.opening
    is_step = isinstance(opening, ev.Declared | ev.Ruled)
    causes = {event.id for _, event in (trace.opening, *trace.answers)} if is_step else {None}
    for entry in {entry.n: entry for entry, _ in (trace.opening, *trace.followed)}.values():
        audience = viewer.audience(entry)
        if viewer.watched(entry) and audience.side == viewer.audience(first).side:
            yield from ((audience, raised) for raised in viewer.raised_in(entry) if raised.cause in causes)


def _as_known(
    system: System, audience: Audience, kind: type[Reaction], who: str, raised: RaisedTrigger
) -> Objection | None:
    """The objection that follows from what a side knew. There is none if the reaction has to read a secret."""
    assert audience.side is not None
    known = audience.knows(raised.state)
    if trigger := raised.trigger.as_known(known, audience.side):
        with suppress(LookupError, AttributeError):
            answer = kind.set_off(system, known, known.fighters[who], trigger)
            return answer if isinstance(answer, Objection) else None
    return None
