"""Finds slips in the names of bonuses and gauges. What a creature lacks is 0, so play would not show them."""

from collections.abc import Iterator

from msgspec.structs import asdict, replace

from counterturn_domain.engine.mechanics.faults.filters import scores_named
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.content_cache import per_content
from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition
from counterturn_domain.engine.model.references import Reference, relied_on, with_needs
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.system import System

_EVERYBODYS = ("health", "wounds", "temporary", "pool", "size", "walked", "moved", "holding")
_SHORTEST = 4
"""Shorter words than this are too often a letter away from each other."""


@per_content
def _scores(content: Content) -> dict[Reference, list[tuple[str, str]]]:
    """The names of bonuses and gauges in each ability and condition, each after the name of that."""
    return {
        (section, key): [(thing.name, name) for name in scores_named(thing)]
        for section, things in asdict(content).items()
        for key, thing in things.items()
        if isinstance(thing, Ability | ConditionDefinition)
    }


def misspelled_scores(system: System, content: Content, one: Combatant) -> Iterator[str]:
    """A fault for each name in a combatant's abilities that neither it nor a template has, but nearly does."""
    named = [it for reference in with_needs(content, relied_on(one)) for it in _scores(content).get(reference, ())]
    if not named:
        return
    known = {*_EVERYBODYS, *content.conditions, *one.gauges, *system.checks.names(one)}
    if known.issuperset(name for _, name in named):
        return
    for template in content.sheets.values():
        known.update(template.gauges, system.checks.names(replace(one, sheet=template)))
    for title, name in sorted(it for it in named if it[1] not in known):
        if near := min((word for word in known if _is_slip(name.lower(), word.lower())), default=None):
            remedy = "if it is meant, give this sheet a bonus or a gauge of that name"
            yield f"{title} names {name!r}, which looks like a slip for {near!r}; {remedy}"


def _is_slip(typed: str, meant: str) -> bool:
    """Whether two words start alike, and differ by one letter at most, or by the order of two."""
    if max(len(typed), len(meant)) < _SHORTEST or typed[:1] != meant[:1]:
        return False
    while typed and typed[:1] == meant[:1]:
        typed, meant = typed[1:], meant[1:]
    swapped = typed[:2][::-1] + typed[2:]
    return meant in (typed[1:], swapped) or meant[1:] in (typed, typed[1:])
