"""Why a combatant had no reaction to a declaration."""

from collections.abc import Iterator

from msgspec.structs import replace

from counterturn_domain.engine import events as ev
from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.forms import spoken
from counterturn_domain.engine.readied import Readied
from counterturn_domain.engine.rule import Objection
from counterturn_domain.engine.rulebook import C27, G7, G12, G21
from counterturn_domain.engine.space import sees
from counterturn_domain.engine.state import Fighter
from counterturn_projections.audit.citing import cite
from counterturn_projections.narration import Heard
from counterturn_projections.wire.audit import WhyNot
from counterturn_projections.wire.view import Named


def why_not(heard: Heard, followed: list[ev.Event]) -> Iterator[WhyNot]:
    """`followed` is all that came of the declaration."""
    act, to = heard.event, heard.listener
    if (
        not isinstance(act, ev.Declared)
        or not isinstance(act.step, Declaration)
        or act.step.secret
        or not act.step.counts
    ):
        return
    direct = [event for event in followed if event.cause == act.id]
    for one in to.before.fighters.values():
        if one.id == act.who or not to.audience.trusted_by(one):
            continue
        named, chances = Named(one.id, one.name), list(dict.fromkeys(_chances(one, direct)))
        yield from (WhyNot(named, True, text, None) for text in chances)
        withheld = [event for event in direct if isinstance(event, ev.Withheld) and event.who == one.id]
        for prompt, objection in dict.fromkeys((event.prompt, event.objection) for event in withheld):
            text = f"No {spoken(prompt)}: {objection.text}"
            yield WhyNot(named, False, text, cite(to.system, to.before, objection.rule))
        for objection in () if chances or withheld else _never_set_off(heard, act, one, direct):
            yield WhyNot(named, False, objection.text, cite(to.system, to.before, objection.rule))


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
    steps = (event.to for event in direct if isinstance(event, ev.Moved) and event.who == actor.id)
    assert isinstance(act.step, Declaration)
    if state.phase == "staging":
        yield G21.forbids("Nothing reacts before round one")
    elif one.down:
        yield G12.forbids(f"{one.name} was down")
    elif not any(sees(state, one, replace(actor, at=tile)) for tile in (actor.at, *steps)):
        yield G7.forbids(f"{one.name} did not see {actor.name}")
    else:
        if readied := one.mark(Readied):
            waits_for = readied.when.describe(heard.listener.audience.knows(state))
            yield C27.forbids(f"{one.name}'s readied action waits until {waits_for}")
        yield heard.listener.system.unprovoked(state, one, actor, act.step)
