"""The index of who has abilities for which moment. Every trigger asks it, so it is quick when nobody has any."""

from collections.abc import Collection
from typing import get_args

from msgspec.structs import replace

from counterturn_domain.engine.abilities.reacting.chances import AbilityKey, other_party
from counterturn_domain.engine.model.bearing import Owned, abilities_of
from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.model.occasions import Context, Occasion, When
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.grid.board import Board, cached_on_board

MOMENTS: tuple[When, ...] = get_args(When)

_Entry = tuple[Content, Sheet, tuple[Mark, ...], tuple[Owned, ...]]


@cached_on_board(most=1)
def _index(board: Board) -> dict[str, _Entry]:
    """For each combatant, its abilities that have a `when`, after the three things that those follow from."""
    return {}


def waiting_for(state: Encounter, moments: Collection[When]) -> list[tuple[Combatant, list[Owned]]]:
    """Each combatant who has abilities for one of these moments, with those abilities in the order of its sheet."""
    index, content, found = _index(state.board), state.content, []
    for one in state.fighters.values():
        entry = index.get(one.id)
        if entry is None or entry[2] is not one.marks or entry[1] is not one.sheet or entry[0] is not content:
            triggered = tuple([owned for owned in abilities_of(state, one) if owned.definition.when])
            entry = index[one.id] = content, one.sheet, one.marks, triggered
        if entry[3] and (waiting := [it for it in entry[3] if any(at in moments for at in it.definition.moments)]):
            found.append((one, waiting))
    return found


def contexts_of(who: str, owned: Owned, occasion: Occasion) -> list[Context]:
    """What an ability's own `if` is tested against: one context for each who has put on the condition that grants it.

    Its `target` is the occasion's other party.
    """
    by = owned.granted_by
    plain = Context(me=who, target=other_party(occasion, who), occasion=occasion, rank=owned.definition.rank)
    return [replace(plain, source=source, stacks=by.stacks) for source in by.sources or (None,)] if by else [plain]


def key_of(owned: Owned) -> AbilityKey:
    return owned.section, owned.id
