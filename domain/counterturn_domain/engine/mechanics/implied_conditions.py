"""Keeps up the conditions that follow from something else: traits, gear, `includes`, auras and zones (G13).

They are logged as marks. So `fold` needs no rule, a side knows of them as of any mark, and a view that is cached by
combatant stays right when a neighbor's aura reaches it.
"""

from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.mechanics.modifiers import constant_changes, is_score
from counterturn_domain.engine.model.bearing import bears, condition_of, immunity
from counterturn_domain.engine.model.conditions import (
    Condition,
    ConditionMark,
    ConditionTotals,
    Implied,
    Origin,
    SecretImplied,
)
from counterturn_domain.engine.model.content import Content, Supply
from counterturn_domain.engine.model.content_cache import per_content
from counterturn_domain.engine.model.definitions import Gear
from counterturn_domain.engine.model.filters import listed
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.system import System

_IN_USE = ("main", "off", "worn")


def update_conditions(play: Play) -> None:
    """Logs whatever has changed in what combatants bear. It runs after every stage, and a rule may call it sooner."""
    state = play.state
    if not state.zones and not _in_use(state):
        return
    for who, one in with_implied(play.system, state).fighters.items():
        if one.marks != (old := state.fighters[who].marks):
            play.unmark(who, *_without(old, one.marks))
            for mark in _without(one.marks, old):
                play.mark(who, mark)


def with_implied(system: System, state: Encounter) -> Encounter:
    """The encounter with every combatant's implied conditions and totals as they should be.

    Auras and zones are judged by what creatures bear without them, so none can set off or switch off another.
    """
    content = state.content
    own = {who: [*one.all(Condition), *_traits(content, one)] for who, one in state.fighters.items()}
    state = _with_fighters(state, [_bearing(content, one, own[who]) for who, one in state.fighters.items()])
    reached: dict[str, list[Implied]] = {}
    for who, mark in (*_from_auras(system, state), *_from_zones(system, state)):
        reached.setdefault(who, []).append(mark)
    state = _with_fighters(state, [_bearing(content, state.fighters[who], own[who] + reached[who]) for who in reached])
    return _with_fighters(state, [_with_totals(system, state, one) for one in state.fighters.values() if one.marks])


def as_prepared(system: System, state: Encounter) -> Encounter:
    """The same, for the figures of a sheet: what traits always add to a roll counts as if that were a score."""
    state = with_implied(system, state)
    totals = ((one, ConditionTotals(tuple(constant_changes(system, state, one)))) for one in state.fighters.values())
    return _with_fighters(state, [replace(one, marks=(*one.all(ConditionMark), mark)) for one, mark in totals])


def _in_use(state: Encounter) -> bool:
    """Whether anybody has a trait, or bears a condition that is more than a name."""
    defined, enchanted = state.content.conditions, _enchanted(state)
    for one in state.fighters.values():
        if one.sheet.traits or (enchanted and any(item.what in enchanted for item in one.gear)):
            return True
        for mark in one.marks:
            if isinstance(mark, Implied | ConditionTotals) or (isinstance(mark, Condition) and mark.name in defined):
                return True
    return False


@per_content
def _enchanted(content: Content) -> set[str]:
    """The ids of the gear that has traits."""
    gear = (pair for _, section in content.sections() for pair in section.items())
    return {key for key, it in gear if isinstance(it, Gear | Supply) and it.traits}


def _traits(content: Content, one: Combatant) -> Iterator[Implied]:
    yield from (SecretImplied(name, "trait") for name in one.sheet.traits)
    sections = dict(content.sections())
    for item in one.gear:
        thing = sections[item.kind].get(item.what)
        if isinstance(thing, Supply) or (isinstance(thing, Gear) and item.slot in _IN_USE):
            yield from (SecretImplied(name, "gear") for name in thing.traits)


def _from_auras(system: System, state: Encounter) -> Iterator[tuple[str, Implied]]:
    """An aura stops while its bearer is down, and takes in its bearer only if `affects` says `me`."""
    for carrier in state.fighters.values():
        for aura in [] if carrier.down else [it.definition.aura for it in bears(state, carrier) if it.definition.aura]:
            evaluator = Evaluator(system, state, Context(me=carrier.id, source=carrier.id))
            itself = aura.affects is not None and "me" in listed(aura.affects.relation)
            for one in state.fighters.values():
                near = itself if one is carrier else state.space.within(carrier, one, aura.size)
                if near and evaluator.fits(aura.affects, one.id):
                    yield one.id, _implied(state.content, aura.condition, "aura", carrier.id)


def _from_zones(system: System, state: Encounter) -> Iterator[tuple[str, Implied]]:
    for zone in state.zones:
        context = Context(me=zone.source or "", source=zone.source)
        evaluator = Evaluator(system, state, context, side=zone.side)
        for one in state.fighters.values():
            if zone.covers(one.tiles) and evaluator.fits(zone.affects, one.id):
                yield one.id, replace(_implied(state.content, zone.condition, "zone", zone.source), zone=zone.id)


def _implied(content: Content, name: str, origin: Origin, source: str | None, *, secret: bool = False) -> Implied:
    return (SecretImplied if secret or condition_of(content, name).secret else Implied)(name, origin, source=source)


def _bearing(content: Content, one: Combatant, roots: list[ConditionMark]) -> Combatant:
    """The combatant bearing these conditions and all that they include, less those that it is immune to."""
    if not roots and not one.marks:
        return one
    everything = _with_included(content, roots)
    barred = {it.name for it in everything if immunity(content, everything, it.name)}
    borne = _with_included(content, roots, barred) if barred else everything
    others = [mark for mark in one.marks if not isinstance(mark, ConditionMark | ConditionTotals)]
    return replace(one, marks=(*others, *borne))


def _with_included(content: Content, roots: list[ConditionMark], barred: Iterable[str] = ()) -> list[ConditionMark]:
    marks = [mark for mark in roots if mark.name not in barred]
    for mark in marks:  # It grows as it is read.
        for name in condition_of(content, mark.name).includes:
            inner = _implied(content, name, "included", mark.source, secret=not mark.public)
            if name not in barred and inner not in marks:
                marks.append(inner)
    return marks


def _with_totals(system: System, state: Encounter, one: Combatant) -> Combatant:
    scores = tuple(change for change in constant_changes(system, state, one) if is_score(system, change.on))
    rooted_by = tuple(borne.label for borne in bears(state, one) if "moving" in borne.definition.forbids)
    return replace(one, marks=(*one.marks, ConditionTotals(scores, rooted_by))) if scores or rooted_by else one


def _with_fighters(state: Encounter, changed: list[Combatant]) -> Encounter:
    return replace(state, fighters=state.fighters | {one.id: one for one in changed})


def _without(marks: tuple[Mark, ...], others: tuple[Mark, ...]) -> list[Mark]:
    """The marks that are not among the others, counting those that are there twice."""
    left, rest = list(marks), list(others)
    for mark in marks:
        if mark in rest:
            rest.remove(mark)
            left.remove(mark)
    return left
