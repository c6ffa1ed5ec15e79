"""The index of who has abilities for which moment. Every trigger asks it, so it is quick when nobody has any."""

from collections.abc import Collection
from typing import get_args

from msgspec.structs import replace

from counterturn_domain.engine.abilities.reacting.chances import AbilityKey, other_party
from counterturn_domain.engine.model.bearing import Owned, abilities_of
from counterturn_domain.engine.model.content_cache import per_combatant
from counterturn_domain.engine.model.occasions import Context, Occasion, When
from counterturn_domain.engine.model.state import Combatant, Encounter

MOMENTS: tuple[When, ...] = get_args(When)


@per_combatant
def _triggered(state: Encounter, one: Combatant) -> list[tuple[Owned, frozenset[When]]]:
    """A combatant's abilities that have a `when`, each with its moments."""
    return [(it, frozenset(it.definition.moments)) for it in abilities_of(state, one) if it.definition.when]


def waiting_for(state: Encounter, moments: Collection[When]) -> list[tuple[Combatant, list[Owned]]]:
    """Each combatant who has abilities for one of these moments, with those abilities in the order of its sheet."""
    return [
        (state.fighters[who], waiting)
        for who, triggered in _triggered(state).items()
        if (waiting := [owned for owned, its in triggered if not its.isdisjoint(moments)])
    ]


def contexts_of(who: str, owned: Owned, occasion: Occasion) -> list[Context]:
    """What an ability's own `if` is tested against: one context for each who has put on the condition that grants it.

    Its `target` is the occasion's other party.
    """
    by = owned.granted_by
    plain = Context(me=who, target=other_party(occasion, who), occasion=occasion, rank=owned.definition.rank)
    return [replace(plain, source=source, stacks=by.stacks) for source in by.sources or (None,)] if by else [plain]


def key_of(owned: Owned) -> AbilityKey:
    return owned.section, owned.id
