"""What an attack has to reach (S6)."""

from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.rule import Term
from counterturn_domain.srd5.afflictions import corrosion
from counterturn_domain.srd5.content import content, modifier, sheet
from counterturn_domain.srd5.rulebook import S6
from counterturn_domain.srd5.vitals_rules import S41


def armor_class(state: Encounter, one: Combatant) -> tuple[Term, ...]:
    """A combatant's AC before cover and conditions: the sheet's, or else that of its armor, Dexterity and shield."""
    stats = sheet(one)
    if stats.ac is not None:
        return (S6.term("AC", stats.ac),)
    base, dexterity = S6.term("no armor", 10), modifier(stats, "dex")
    corroded = 0
    if worn := one.held("worn"):
        armor = content(state).armors[worn.what]
        base = S6.term(armor.name, armor.ac)
        corroded = corrosion(worn)
        if armor.most_dex is not None:
            dexterity = min(dexterity, armor.most_dex) if armor.most_dex else 0
    added = (S6.term("Dexterity", dexterity), S6.term("shield", 2 * stats.shield), S41.term("corrosion", -corroded))
    return (base, *(term for term in added if term.value))
