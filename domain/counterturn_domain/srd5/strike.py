"""An attack, from its declaration to its damage (S6)."""

from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.rule import Term
from counterturn_domain.engine.system_parts.attacks import Attacks
from counterturn_domain.srd5.armor_class import armor_class


class ArmorClassAttacks(Attacks):
    """A d20 against AC."""

    doubling = ("critical",)

    def guard(self, state: Encounter, one: Combatant) -> tuple[Term, ...]:
        return armor_class(state, one)

    def outcome(self, natural: int, margin: int) -> str:
        return "critical" if natural == 20 else "hit" if margin >= 0 and natural != 1 else "miss"
