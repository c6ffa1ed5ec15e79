"""Effects with other amounts: those of a higher rank, and those of an area once its dice are rolled."""

from collections.abc import Callable

from msgspec.structs import replace

from counterturn_domain.engine.abilities.effect_frames import occasion_of, roll_amount
from counterturn_domain.engine.model.amounts import Amount, read_amount
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.effects import AnyEffect, Attack, Check, Damage, Effects, Heal, flattened
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.play import Play

_LARGEST = 9_999
"""That can be written in an amount."""


def effects_at_rank(ability: Ability, rank: int) -> Effects:
    """An ability's effects, with the dice that this rank adds to its first damage or healing.

    Raises ValueError if those are more than can be rolled.
    """
    dice, above = ability.per_rank and ability.per_rank.dice, rank - ability.rank
    first = next((one for one in flattened(ability.effects) if isinstance(one, Damage | Heal)), None)
    if not dice or above <= 0 or first is None:
        return ability.effects
    raised = replace(first, amount="+".join(map(str, (first.amount, *[dice] * above))))
    return _rewritten(ability.effects, lambda one: raised if one is first else one, (Attack, Check))


def rolled_once(play: Play, context: Context, effects: Effects) -> Effects:
    """The same effects, with the dice rolled for the damage and healing that all in an area share.

    What follows an attack is left alone, since each hit is rolled for itself.
    """

    def rolled(effect: Damage | Heal) -> Damage | Heal:
        if not read_amount(effect.amount).dice.sides or (effect.to != "target" and effect not in effects):
            return effect
        shared, own = _split(effect.amount)
        purpose = "damage" if isinstance(effect, Damage) else "healing"
        total = roll_amount(play, context, shared, purpose, occasion_of(context, effect, None))
        return replace(effect, amount=f"{max(-_LARGEST, min(total, _LARGEST))}{own}")

    return _rewritten(effects, rolled, (Check,))


def _split(amount: Amount) -> tuple[str, str]:
    """The part of an amount that is the same for every target, and the names that are not, each with its sign."""
    read, shared, own = read_amount(amount), "", ""
    for sign, name in read.names:
        written = f"{'-' if sign < 0 else '+'}{name}"
        if name.startswith("target.") or name in ("margin", "dealt"):
            own += written
        else:
            shared += written
    return f"{read.dice}{shared}", own


def _rewritten(
    effects: Effects, change: Callable[[Damage | Heal], Damage | Heal], within: tuple[type[AnyEffect], ...]
) -> Effects:
    """The effects with each damage and healing changed, also in the branches of those kinds."""

    def one(effect: AnyEffect) -> AnyEffect:
        match effect:
            case Damage() | Heal():
                return change(effect)
            case Attack() if Attack in within:
                return replace(effect, hit=tuple(map(one, effect.hit)), miss=tuple(map(one, effect.miss)))
            case Check() if Check in within:
                return replace(effect, failed=tuple(map(one, effect.failed)), passed=tuple(map(one, effect.passed)))
        return effect

    return tuple(map(one, effects))
