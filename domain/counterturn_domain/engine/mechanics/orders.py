"""Standing orders for single abilities. An ability's id takes the place of a prompt's kind (G19, G26)."""

from collections.abc import Iterator

from counterturn_domain.engine.model.bearing import Owned, abilities_of
from counterturn_domain.engine.model.content import Content, Sheet
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.model.table import Order, Table
from counterturn_domain.engine.system import System
from counterturn_domain.error_messages import suggestion

ANSWERS = ("ask", "never", "always")


def orders_of(system: System, state: Encounter, one: Combatant) -> dict[str, tuple[str, ...]]:
    """Each standing order that a combatant has a use for, with its answers, the default first."""
    own = [owned.id for owned in abilities_of(state, one) if owned.definition.asked]
    return system.orders | {key: ANSWERS for key in own if key not in system.orders}


def order_faults(system: System, content: Content, sheet: Sheet) -> Iterator[str]:
    """What is wrong with a sheet's `orders`. One may be for an ability that is granted only later."""
    defined = (*content.spells.items(), *content.abilities.items())
    for prompt, answer in sheet.orders.items():
        named = [ability for key, ability in defined if prompt in (key, ability.variant_of)]
        if answers := system.orders.get(prompt) or (ANSWERS if any(one.asked for one in named) else None):
            if answer not in answers:
                yield f"orders.{prompt} cannot be {answer!r}, only {', '.join(answers)}"
        elif named:
            yield f"there is no standing order for {prompt!r}, since nobody is ever asked whether to use it"
        else:
            near = suggestion(prompt, [key for key, ability in defined if ability.asked])
            yield f"there is no standing order for {prompt!r}{near}; {system.name} has {', '.join(system.orders)}"


def order_for(table: Table, who: str, owned: Owned) -> Order | None:
    """A combatant's standing order for an ability. Its sheet may still name that by the id that it first had."""
    names = owned.id, owned.definition.variant_of
    return next(filter(None, (table.order_for(table.encounter, who, name) for name in names if name)), None)
