"""Whether an ability is meant to harm or to help. That orders its targets, and decides which get a warning."""

from typing import Literal

from counterturn_domain.engine.model import effects as fx
from counterturn_domain.engine.model.amounts import Amount, read_amount
from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition
from counterturn_domain.engine.model.filters import listed
from counterturn_domain.engine.model.luck import luck_value

Intent = Literal["harm", "help"]

BETTER_LOW = ("attacked", "damage_taken")
"""What a modifier can be `on`, where its bearer is the better off for a lower number."""


def intent_of(content: Content, ability: Ability, felt: list[fx.AnyEffect]) -> Intent | None:
    """What an ability means for those who feel these effects of it. None if they do not tell."""
    if any(isinstance(one, fx.Attack | fx.Damage | fx.Check) for one in felt):
        return "harm"
    affects = ability.affects or (ability.area.affects if isinstance(ability.area, fx.Area) else None)
    sides = set(listed(affects.relation)) if affects else set()
    if sides == {"enemy"}:
        return "harm"
    if (sides and "enemy" not in sides) or any(isinstance(one, fx.Heal) for one in felt):
        return "help"
    return _agreed({_intent_of_effect(content, one) for one in felt})


def _agreed(intents: set[Intent | None]) -> Intent | None:
    told = intents - {None}
    return told.pop() if len(told) == 1 else None


def _intent_of_effect(content: Content, effect: fx.AnyEffect) -> Intent | None:
    match effect:
        case fx.Apply(condition="hidden"):
            return "help"
        case fx.Apply(condition=name) | fx.Zone(condition=name):
            return _intent_of_condition(content.conditions.get(name))
        case fx.Move(how="push" | "pull"):
            return "harm"
        case fx.Adjust(amount=amount):
            return "harm" if _lowers(amount) else "help"
    return None


def _intent_of_condition(condition: ConditionDefinition | None) -> Intent | None:
    """One that the encounter does not define, such as `prone`, is taken to be unwelcome."""
    if condition is None or set(condition.forbids) - {"provoking", "targeted"}:
        return "harm"
    intents: set[Intent | None] = {"help" if condition.immune or "targeted" in condition.forbids else None}
    for one in condition.modifiers:
        lowers = one.scale != "double" if one.scale else luck_value(one.luck) < 0 if one.luck else _lowers(one.amount)
        intents.add("help" if lowers == (one.on in BETTER_LOW) else "harm")
    return _agreed(intents)


def _lowers(amount: Amount) -> bool:
    read = read_amount(amount)
    return read.dice.average + sum(sign for sign, _ in read.names) < 0
