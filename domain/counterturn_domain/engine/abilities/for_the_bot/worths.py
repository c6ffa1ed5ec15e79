"""What modifiers, restraints and changes to a roll are taken to be worth, in points of health. No rule reads these."""

from counterturn_domain.engine.abilities.intents import BETTER_LOW
from counterturn_domain.engine.model.amounts import Scale
from counterturn_domain.engine.model.definitions import ConditionDefinition, ConditionModifier
from counterturn_domain.engine.model.effects import Change, Timed
from counterturn_domain.engine.model.luck import luck_value
from counterturn_domain.engine.model.occasions import Occasion
from counterturn_domain.engine.system import System

BLOW = 6.0
"""The damage of a usual hit. It is also what a turn, or a roll that goes the right way, is worth."""
FALL = 15.0
"""What it costs a side that one of it goes down."""
LUCK = 0.2
"""What rolling twice adds to a chance."""
UNSURE = 0.5
"""The chance that is given to whatever cannot be known."""
FACTORS: dict[Scale | None, float] = {None: 1, "half": 0.5, "double": 2, "none": 0}

_A_POINT = {"speed": 0.05, "damage": 0.7, "damage_taken": 0.7, "healing": 0.2, "healing_taken": 0.2, "initiative": 0}
_FORBIDDEN = {"acting": -BLOW, "moving": -1.5, "reacting": -1.0, "provoking": 0.5, "targeted": 2.0}
_LONGEST = 2.5
"""The rounds for which anything is expected to matter."""


def a_point(system: System) -> float:
    """What adding 1 to a roll adds to its chance."""
    return 1 / max(system.checks.die.sides)


def rounds_of(effect: Timed) -> float:
    """For how many rounds something that lasts is expected to matter."""
    if effect.until != "ended":
        return 0.7 if effect.until in ("this_turn", "this_round") else 1
    return min(effect.rounds or _LONGEST, 1.5 if effect.ends_on else _LONGEST)


def modifier_worth(system: System, modifier: ConditionModifier, amount: float, pool: int) -> float:
    """What a modifier of this average amount does for its bearer in a round. `pool` is what a turn can spend."""
    on = modifier.on
    if on == "pool":
        each = BLOW / max(1, pool)
    else:
        each = _A_POINT.get(on, 0.7 if on == system.health.armor_score else BLOW * a_point(system))
    worth = each * amount + (FACTORS[modifier.scale] - 1) * (1.5 if on == "speed" else BLOW * 0.7)
    worth += luck_value(modifier.luck) * LUCK * BLOW if modifier.luck else 0
    return worth * (-1 if on in BETTER_LOW else 1) * (UNSURE if modifier.only_if else 1)


def restraints_worth(condition: ConditionDefinition) -> float:
    """What a condition's `forbids` and `immune` do for its bearer in a round."""
    return sum(_FORBIDDEN.get(deed, -2.0) for deed in condition.forbids) + 0.5 * min(2, len(condition.immune))


def succeeds(occasion: Occasion) -> bool:
    return "hit" in occasion.tags or "passed" in occasion.tags


def chance_changed(system: System, change: Change, added: float, occasion: Occasion) -> float:
    """By how much a change raises the chance of a roll. Once the dice lie, only turning their verdict counts."""
    shift = added * a_point(system) + (luck_value(change.luck) * LUCK if change.luck else 0)
    if occasion.when != "rolled":
        return {None: shift, "hit": UNSURE, "pass": UNSURE}.get(change.outcome, -UNSURE)
    now = succeeds(occasion)
    if change.outcome:
        return (change.outcome in ("hit", "pass")) - now
    turning = min(0.9, max(0, -2 * shift if now else 2 * shift) + UNSURE * change.reroll)
    return -turning if now else turning
