"""Conditions, and what they forbid (G13)."""

from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G13

CONDITIONS = ("prone", "grappled", "surprised")
"""Those that the engine's own rules know."""


class Condition(Mark, tag="condition"):
    """A named state that everybody can see, such as prone. A grapple also names its `holder`."""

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
    """Whether a combatant has the condition of this name."""
    for mark in one.marks:
        if isinstance(mark, Condition) and mark.name == name:
            return True
    return False


def holders(one: Combatant) -> list[str | None]:
    """Who is grappling a combatant. None is a hold from the GM or a sheet, escaped from anybody adjacent."""
    return [mark.holder for mark in one.all(Condition) if mark.name == "grappled"]


def held_in_place(one: Combatant) -> Objections:
    """An objection to moving for each condition that forbids it (G13)."""
    for name in ("prone", "grappled"):
        if has(one, name):
            yield G13.forbids(f"{one.name} is {name}")
