"""The abilities that stand in for weapons, as a stat block's bite does (S7, S20)."""

from counterturn_domain.engine.abilities.outlines import Outline, outline_of
from counterturn_domain.engine.model.bearing import abilities_of
from counterturn_domain.engine.model.state import Combatant, Encounter


def attack_abilities(state: Encounter, one: Combatant) -> dict[str, Outline]:
    """A combatant's abilities that are a single attack for an action, with no limit on their uses, by id."""
    found = {}
    for owned in abilities_of(state, one):
        outline = outline_of(state.content, (owned.section, owned.id))
        ability = outline.ability
        plain = ability.pay == {"action": 1} and not (ability.when or ability.uses or ability.recharge)
        if owned.section == "abilities" and plain and outline.opens_with:
            found[owned.id] = outline
    return found


def melee_abilities(state: Encounter, one: Combatant) -> dict[str, int]:
    """The reach of each of those that is a melee attack."""
    return {name: it.reach for name, it in attack_abilities(state, one).items() if "melee" in it.declared_tags}
