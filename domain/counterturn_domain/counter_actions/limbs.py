"""What a creature can strike with, unarmed (C13, G41)."""

from typing import get_args

from counterturn_domain.counter_actions.content import Limb
from counterturn_domain.engine.model.bodies import BODIES
from counterturn_domain.engine.model.state import Combatant, Hand

_PERSON: tuple[str, ...] = get_args(Limb)


def limbs_of(one: Combatant) -> tuple[str, ...]:
    """A person's limbs or the parts of another body, with the sheet's own. One that has none uses its whole body."""
    stats = one.sheet
    usual = _PERSON if stats.body == "person" else tuple(BODIES[stats.body])
    return (tuple(dict.fromkeys((*usual, *stats.parts))) if stats.parts else usual) or ("body",)


def bare_limb(one: Combatant, hand: Hand) -> str:
    """What an empty hand strikes with. A person's is its fist."""
    limbs = limbs_of(one)
    return limbs[1] if hand == "off" and len(limbs) > 1 else limbs[0]
