"""What a called shot and a charge are worth to the bot, beside a plain attack (C8 to C10, C12, C15)."""

from functools import cache

from msgspec.structs import replace

from counterturn_domain.counter_actions.attack_sources import attack_hint, skill_for
from counterturn_domain.counter_actions.content import Weapon, armor_of, sheet, weapon_of
from counterturn_domain.dice import parse
from counterturn_domain.engine.model.hints import Hint
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.scene import Scene

_SIDES = 10
_USUAL_DEFENSE = 2
"""A target's skill, which is its side's secret."""
_LIMB = 2.5
"""The average damage of a blow with a limb."""


def specialty_hint(scene: Scene, weapon: Weapon, target: Combatant, *, charging: bool) -> Hint | None:
    """The plain attack's hint, raised by as much as this does better. None if it does no better."""
    me, armor, dice = scene.me, armor_of(scene.state, target), parse(weapon.damage)
    skills, reduction = sheet(me).skills, armor.reduction if armor else 0
    guard = _USUAL_DEFENSE + (round(parse(armor.defense).average - 5.5) if armor else 0)
    edge = skills.get(skill_for(weapon, "main"), 0) - guard
    usual, critical = (max(0, times * (dice.average - dice.flat) + dice.flat - reduction) for times in (1, 2))

    def expected(luck: int) -> float:
        tens = {-1: 0.01, 0: 0.1, 1: 0.19}[luck]
        return _hits(edge, luck) * usual + tens * (critical - usual)

    plain = expected(0)
    if weapon.hands == 1 and me.gauges["actions"] > 2:  # Only a plain attack lets another follow for 1 action.
        off = weapon_of(scene.state, item) if (item := me.held("off")) else None
        skill, damage = ("off_hand", parse(off.damage).average) if off else ("martial_arts", _LIMB)
        if not weapon.ranged:
            plain += _hits(skills.get(skill, 0) - guard, 0) * max(0, damage - reduction)
    better = expected(1) if charging else _hits(edge, -1) * critical
    if better <= plain:
        return None
    hint = attack_hint(me, weapon)
    return replace(hint, purpose="charge" if charging else "aim", worth=round(hint.worth * better / max(0.5, plain), 2))


@cache
def _hits(edge: int, luck: int) -> float:
    """The chance that a d10 with this edge equals or beats another. `luck` is 1, 0 or -1."""
    chances = (min(1, max(0, (_SIDES + 1 - defense + edge) / _SIDES)) for defense in range(1, _SIDES + 1))
    return sum(one + luck * one * (1 - one) for one in chances) / _SIDES
