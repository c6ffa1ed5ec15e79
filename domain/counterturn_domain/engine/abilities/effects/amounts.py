"""Effects with other amounts: those of a higher rank, and those of an area once its dice are rolled."""

from collections.abc import Callable

from msgspec.structs import replace

from counterturn_domain.engine.abilities.effects.frames import occasion_of, roll_amount
from counterturn_domain.engine.model.amounts import Amount, read_amount
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.model.effects import (
    AnyEffect,
    Area,
    Attack,
    Change,
    Check,
    Damage,
    Effects,
    Heal,
    raised_by_rank,
)
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.play import Play

_LARGEST = 9_999
"""That can be written in an amount."""


def effects_at_rank(ability: Ability, rank: int) -> Effects:
    """An ability's effects, with the dice that this rank adds to its first damage, healing or addition.

    Raises ValueError if those are more than can be rolled.
    """
    dice, above = ability.per_rank and ability.per_rank.dice, rank - ability.rank
    first = raised_by_rank(ability.effects)
    if not dice or above <= 0 or first is None:
        return ability.effects
    amount = "+".join(map(str, (*first.amounts(), *[dice] * above)))
    raised = replace(first, add=amount) if isinstance(first, Change) else replace(first, amount=amount)
    return _rewritten(ability.effects, lambda one: raised if one is first else one, (Attack, Check))


def rolled_once(play: Play, context: Context, effects: Effects) -> Effects:
    """The same effects, with the dice rolled for the damage and healing that all in an area share.

    What follows an attack is left alone, since each hit is rolled for itself. To an effect with an area of its
    own, `dealt` is what went before that area.
    """

    def rolled(effect: AnyEffect) -> AnyEffect:
        if not isinstance(effect, Damage | Heal):
            return effect
        read, spreads = read_amount(effect.amount), isinstance(effect.to, Area)
        if effect.to != "target" and effect not in effects:
            return effect
        if not read.dice.sides and not (spreads and any(name == "dealt" for _, name in read.names)):
            return effect
        shared, own = _split(effect.amount, ("margin",) if spreads else ("margin", "dealt"))
        purpose = "damage" if isinstance(effect, Damage) else "healing"
        total = roll_amount(play, context, shared, purpose, occasion_of(context, effect, None))
        return replace(effect, amount=f"{max(-_LARGEST, min(total, _LARGEST))}{own}")

    return _rewritten(effects, rolled, (Check,))


def _split(amount: Amount, differing: tuple[str, ...]) -> tuple[str, str]:
    """The part of an amount that is the same for every target, and the names that are not, each with its sign."""
    read, shared, own = read_amount(amount), "", ""
    for sign, name in read.names:
        written = f"{'-' if sign < 0 else '+'}{name}"
        if name.startswith("target.") or name in differing:
            own += written
        else:
            shared += written
    return f"{read.dice}{shared}", own


def _rewritten(
    effects: Effects, change: Callable[[AnyEffect], AnyEffect], within: tuple[type[AnyEffect], ...]
) -> Effects:
    """The effects with each one changed, and for those kinds, what is in their branches."""

    def one(effect: AnyEffect) -> AnyEffect:
        match effect:
            case Attack() if Attack in within:
                return replace(effect, hit=tuple(map(one, effect.hit)), miss=tuple(map(one, effect.miss)))
            case Check() if Check in within:
                return replace(effect, failed=tuple(map(one, effect.failed)), passed=tuple(map(one, effect.passed)))
        return change(effect)

    return tuple(map(one, effects))
