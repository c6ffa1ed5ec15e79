"""What follows from a sheet for a fight, as the preparing page shows it."""

from collections.abc import Iterator

from counterturn_domain.engine.mechanics.gear import distinct
from counterturn_domain.engine.model.figures import Figure
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.srd5.armor_class import armor_class
from counterturn_domain.srd5.states import speed
from counterturn_domain.srd5.weapons import Wielding, at_hand


def fighting_figures(state: Encounter, one: Combatant) -> Iterator[Figure]:
    yield Figure.adding("AC", armor_class(state, one))
    armed = [Wielding.of(state, one, item) for item in distinct(at_hand(state, one))]
    for wielding in armed or [Wielding.usual(state, one)]:
        name = wielding.weapon(state).name
        yield Figure.adding(f"Attack, {name}", wielding.attack_terms(state, one), "1d20")
        yield Figure.adding(f"Damage, {name}", wielding.damage_terms(state, one), wielding.damage(state, one))
        if extra := wielding.extra_damage(one):
            yield Figure(f"Extra damage, {name}", extra)
    yield Figure("Feet a turn", str(speed(one)))
