"""What a prompt that is answered with a spell or an ability does about each one's standing order (G26)."""

from collections.abc import Iterable

from counterturn_domain.engine.abilities.casting.invoking import Invoke
from counterturn_domain.engine.abilities.reacting.chances import AbilityKey
from counterturn_domain.engine.abilities.reacting.index import key_of
from counterturn_domain.engine.forms import Form
from counterturn_domain.engine.interrupts.prompts import preset
from counterturn_domain.engine.mechanics.orders import order_for
from counterturn_domain.engine.model.bearing import abilities_of
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objection
from counterturn_domain.engine.rulebook import G19


def ordered(play: Play, who: str, answer: str) -> tuple[AbilityKey, ...]:
    """Those of a combatant's abilities for which it has this standing order."""
    orders = ((owned, order_for(play.table, who, owned)) for owned in abilities_of(play.state, play[who]))
    return tuple([key_of(owned) for owned, order in orders if order and order.answer == answer])


def never(name: str) -> Objection:
    """The objection to an ability that the combatant of this name has ordered never to use."""
    return G19.forbids(f"{name}'s standing order for it is never")


def always_used(play: Play, who: str, legal: Iterable[Form]) -> Invoke | None:
    """The first of these answers that is ordered `always`, and that has no warning for somebody to read."""
    always = ordered(play, who, "always")
    steps = (preset(form) for form in legal if isinstance(form.step, Invoke) and form.step.key in always)
    return next((step for step in steps if isinstance(step, Invoke)), None)
