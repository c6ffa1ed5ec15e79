"""Melee reach, and who is engaged with whom (C24)."""

from counterturn_domain.counter_actions.content import house, weapon_of
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark


class Engaged(Mark, tag="engaged"):
    """Says whom its bearer last attacked in melee, for as long as it stays within their reach (C24)."""

    target: str

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        return bearer.down or self.target not in state.fighters or state.fighters[self.target].down

    def survives_step(self, state: Encounter, bearer: Combatant) -> bool:
        target = state.fighters.get(self.target)
        return target is None or state.space.within(target, bearer, melee_reach(state, target) or 5)

    def describe(self, state: Encounter) -> str | None:
        target = state.fighters.get(self.target)
        return f"engaged with {target.name}" if target and house(state).engagement else None


def melee_reach(state: Encounter, one: Combatant) -> int | None:
    """The main hand's, or None if it holds a ranged weapon."""
    item = one.held("main")
    if item is None:
        return 5
    weapon = weapon_of(state, item)
    return None if weapon.ranged else weapon.range


def in_melee_reach(state: Encounter, one: Combatant, other: Combatant) -> bool:
    reach = melee_reach(state, one)
    return reach is not None and state.space.within(one, other, reach)


def engaged_with(state: Encounter, one: Combatant) -> str | None:
    mark = one.mark(Engaged)
    return mark.target if mark and house(state).engagement else None
