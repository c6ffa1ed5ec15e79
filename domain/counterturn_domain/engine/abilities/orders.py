"""Standing orders for single abilities. An ability's id takes the place of a prompt's kind (G19, G26)."""

from counterturn_domain.engine.model.bearing import abilities_of
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system import System

ANSWERS = ("ask", "never", "always")


def orders_of(system: System, state: Encounter, one: Combatant) -> dict[str, tuple[str, ...]]:
    """Each standing order that a combatant has a use for, with its answers, the default first."""
    own = [owned.id for owned in abilities_of(state, one) if _is_asked(owned.definition)]
    return system.orders | {key: ANSWERS for key in own if key not in system.orders}


def possible_orders(system: System, content: Content) -> dict[str, tuple[str, ...]]:
    """Each standing order that can be given in an encounter. One may be for an ability that is granted only later."""
    defined = (*content.spells.items(), *content.abilities.items())
    return system.orders | {key: ANSWERS for key, ability in defined if _is_asked(ability) and key not in system.orders}


def _is_asked(ability: Ability) -> bool:
    return ability.when is not None and not ability.automatic
