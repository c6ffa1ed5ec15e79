"""Conditions, and what they forbid (G13)."""

from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G13

CONDITIONS = ("prone", "grappled", "surprised")
"""Those that the engine's own rules know."""


class Condition(Mark, tag="condition"):
    public = True

    name: str
    holder: str | None = None
    ends_when_down: bool = False

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        if self.holder is not None:
            holder = state.fighters.get(self.holder)
            return holder is None or holder.down or not state.space.adjacent(holder, bearer)
        return self.ends_when_down and bearer.down


def has(one: Combatant, name: str) -> bool:
    for mark in one.marks:
        if isinstance(mark, Condition) and mark.name == name:
            return True
    return False


def holders(one: Combatant) -> list[str | None]:
    """None stands for a hold that the GM or a sheet imposed, from which anybody adjacent may be escaped."""
    return [mark.holder for mark in one.all(Condition) if mark.name == "grappled"]


def held_in_place(one: Combatant) -> Objections:
    for name in ("prone", "grappled"):
        if has(one, name):
            yield G13.forbids(f"{one.name} is {name}")
