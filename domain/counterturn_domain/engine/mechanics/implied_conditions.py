"""Keeps up the conditions that follow from something else: traits, gear, `includes`, auras and zones (G13).

They are logged as marks. So `fold` needs no rule, a side knows of them as of any mark, and a view that is cached by
combatant stays right when a neighbor's aura reaches it.
"""

from collections.abc import Iterable, Iterator
from operator import attrgetter

from msgspec.structs import replace

from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.mechanics.modifiers import constant_changes, depends_on_state, is_score
from counterturn_domain.engine.model.bearing import bears, condition_of, is_immune
from counterturn_domain.engine.model.conditions import (
    Condition,
    ConditionMark,
    ConditionTotals,
    Implied,
    Origin,
    SecretImplied,
)
from counterturn_domain.engine.model.content import Content, Supply
from counterturn_domain.engine.model.content_cache import per_combatant, per_content, per_encounter
from counterturn_domain.engine.model.definitions import Aura, Gear
from counterturn_domain.engine.model.filters import listed
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.system import System

_IN_USE = ("main", "off", "worn")
_WHAT = attrgetter("what")
_WORKED_OUT = (Implied, ConditionTotals)


class _Workings:
    """What one combatant bears of its own, and its marks as they were last worked out. Most stages leave it alone."""

    def __init__(self, content: Content, one: Combatant) -> None:
        self.one = one
        self.own: list[ConditionMark] = [*one.all(Condition), *_traits(content, one)]
        self.alone = _bearing(content, one, self.own)
        """The combatant as it would be outside all auras and zones, and without totals."""
        borne = dict.fromkeys(mark.name for mark in self.alone.all(ConditionMark))
        self.auras = [aura for name in borne if (aura := condition_of(content, name).aura) and not one.down]
        self._reached: list[Implied] = []
        self._among = self.alone
        self._finished: Combatant | None = None

    def among(self, content: Content, reached: list[Implied]) -> Combatant:
        """The combatant with these conditions of auras and zones too."""
        if reached != self._reached:
            self._reached, self._finished = reached, None
            self._among = _bearing(content, self.one, [*self.own, *reached])
        return self._among

    def finished(self, system: System, state: Encounter) -> Combatant:
        """The same with its totals. It is the very combatant that was given, if that has the right marks."""
        if self._finished is not None:
            return self._finished
        one = _with_totals(system, state, self._among)
        if len(one.marks) == len(self.one.marks) and not _without(one.marks, self.one.marks):
            one = self.one
        if not depends_on_state(system, state, one):
            self._finished = one
        return one


def update_conditions(play: Play) -> None:
    """Logs whatever has changed in what combatants bear. It runs after every stage, and a rule may call it sooner."""
    state = play.state
    if not state.zones and not (_unsettled(state, play.system) and _in_use(state)):
        return
    for who, one in with_implied(play.system, state).fighters.items():
        if one is not (old := state.fighters[who]):
            play.unmark(who, *_without(old.marks, one.marks))
            for mark in _without(one.marks, old.marks):
                play.mark(who, mark)
            play.system.movement.on_conditions_changed(play, old)


def with_implied(system: System, state: Encounter) -> Encounter:
    """The encounter with every combatant's implied conditions and totals as they should be.

    Auras and zones are judged by what creatures bear without them, so none can set off or switch off another.
    """
    cache, workings = per_encounter(state.content, _Workings), dict[str, _Workings]()
    for who, one in state.fighters.items():
        kept = cache.pop(who, None)  # Taken out while it changes, so that no other thread has it.
        workings[who] = kept if kept and kept.one is one else _Workings(state.content, one)
    state = replace(state, fighters={who: it.alone for who, it in workings.items()})
    reached: dict[str, list[Implied]] = {}
    auras = [(it.alone, aura) for it in workings.values() for aura in it.auras]
    for who, mark in (*_from_auras(system, state, auras), *_from_zones(system, state)):
        reached.setdefault(who, []).append(mark)
    among = {who: it.among(state.content, reached.get(who, [])) for who, it in workings.items()}
    state = replace(state, fighters=among)
    state = replace(state, fighters={who: it.finished(system, state) for who, it in workings.items()})
    cache.clear()
    cache.update(workings)
    return state


def as_prepared(system: System, state: Encounter) -> Encounter:
    """The same, for the figures of a sheet: what traits always add to a roll counts as if that were a score."""
    state = with_implied(system, state)
    fighters = {
        who: replace(one, marks=(*one.all(ConditionMark), ConditionTotals(tuple(constant_changes(system, state, one)))))
        for who, one in state.fighters.items()
    }
    return replace(state, fighters=fighters)


@per_combatant
def _unsettled(state: Encounter, one: Combatant, system: System) -> bool:
    """Whether a combatant's marks are not what it would bear alone, or it has an aura, or scores that may change."""
    if not (one.mark(ConditionMark) or _bears_anything(state, one)):
        return False
    own = _Workings(state.content, replace(one, down=False))
    return bool(own.auras) or depends_on_state(system, state, own.alone) or own.finished(system, state) is not own.one


def _bears_anything(state: Encounter, one: Combatant) -> bool:
    """Whether a combatant has a trait, or bears a condition that is more than a name."""
    if one.sheet.traits or not _enchanted(state.content).isdisjoint(map(_WHAT, one.gear)):
        return True
    defined = state.content.conditions
    return any(isinstance(it, _WORKED_OUT) or (isinstance(it, Condition) and it.name in defined) for it in one.marks)


_in_use = per_combatant(_bears_anything)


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


def _from_auras(system: System, state: Encounter, auras: list[tuple[Combatant, Aura]]) -> Iterator[tuple[str, Implied]]:
    """An aura takes in its bearer only if `affects` says `me`."""
    space = state.space
    for carrier, aura in auras:
        evaluator = Evaluator(system, state, Context(me=carrier.id, source=carrier.id))
        itself = aura.affects is not None and "me" in listed(aura.affects.relation)
        for one in state.fighters.values():
            near = itself if one is carrier else space.within(carrier, one, aura.size)
            if near and evaluator.fits(aura.affects, one.id):
                yield one.id, _implied(state.content, aura.condition, "aura", carrier.id)


def _from_zones(system: System, state: Encounter) -> Iterator[tuple[str, Implied]]:
    for zone in state.zones:
        context = Context(me=zone.source or "", source=zone.source)
        evaluator, ground = Evaluator(system, state, context, side=zone.side), set(zone.tiles)
        for one in state.fighters.values():
            if not (one.side in zone.spares or ground.isdisjoint(one.tiles)) and evaluator.fits(zone.affects, one.id):
                yield one.id, replace(_implied(state.content, zone.condition, "zone", zone.source), zone=zone.id)


def _implied(content: Content, name: str, origin: Origin, source: str | None, *, secret: bool = False) -> Implied:
    return (SecretImplied if secret or condition_of(content, name).secret else Implied)(name, origin, source=source)


def _bearing(content: Content, one: Combatant, roots: list[ConditionMark]) -> Combatant:
    """The combatant bearing these conditions and all that they include, less those that it is immune to."""
    if not roots and not one.marks:
        return one
    everything = _with_included(content, roots)
    barred = {it.name for it in everything if is_immune(content, one, everything, it.name)}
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


def _without(marks: tuple[Mark, ...], others: tuple[Mark, ...]) -> list[Mark]:
    """The marks that are not among the others, counting those that are there twice."""
    left, rest = list(marks), list(others)
    for mark in marks:
        if mark in rest:
            rest.remove(mark)
            left.remove(mark)
    return left
