"""Makes the functions by which a game reads a sheet, the content and the house rules as its own types."""

from collections.abc import Callable
from typing import TypeVar

from counterturn_domain.engine.model.content import Content, HouseRules, Sheet
from counterturn_domain.engine.model.state import Combatant, Encounter

S = TypeVar("S", bound=Sheet)
C = TypeVar("C", bound=Content)
H = TypeVar("H", bound=HouseRules)


def accessors(
    sheet_type: type[S], content_type: type[C], house_type: type[H]
) -> tuple[Callable[[Combatant], S], Callable[[Encounter], C], Callable[[Encounter], H]]:
    """A game's `sheet(combatant)`, `content(encounter)` and `house(encounter)`."""

    def sheet(one: Combatant) -> S:
        assert isinstance(one.sheet, sheet_type), "another side's sheet is secret"
        return one.sheet

    def content(state: Encounter) -> C:
        assert isinstance(state.content, content_type)
        return state.content

    def house(state: Encounter) -> H:
        assert isinstance(state.house_rules, house_type)
        return state.house_rules

    return sheet, content, house
