"""Whom to hit and whom to heal, and with what."""

from collections.abc import Iterator

from counterturn_client.bot.situation import HintedOption, Situation, Step, best, feet_apart, is_free, standing
from counterturn_projections.wire.options import Field, Hint
from counterturn_projections.wire.view import Token

APPEAL = {"unhurt": 1.0, "hurt": 1.2, "badly hurt": 1.5, "down": 0.0, "dead": 0.0}
"""A blow counts for more the nearer it is to felling."""

_NEED = {"down": 3.0, "badly hurt": 1.0}
_CONDITION = 2
"""What a condition is taken to be worth, in damage."""


def attack(now: Situation) -> Step | None:
    if not now.enemies:
        return None
    means = now.affordable("attack")
    # What is free now may not be after anything else.
    free = [one for one in means if is_free(one.hint)]
    return best(aim for one in free for aim in _aims(now, one)) or best(aim for one in means for aim in _aims(now, one))


def heal(now: Situation) -> Step | None:
    if not any(one.side == now.me.side and one.health in _NEED for one in now.tokens.values()):
        return None
    return best(aim for one in now.affordable("heal") for aim in _aims(now, one))


def _aims(now: Situation, means: HintedOption) -> Iterator[tuple[float, Step]]:
    field, hint = means.field("target", "tile"), means.hint
    if field is None:
        yield hint.worth, means.filled()
    elif field.kind == "tile":
        yield from _centers(now, means, field)
    else:
        for who in (choice.value for choice in field.choices):
            if (good := _good(now, hint, now.tokens[who])) > 0:
                yield good, means.filled({field.name: who})


def _good(now: Situation, hint: Hint, one: Token) -> float:
    """What it does for the bot's side, if it lands on this creature."""
    sign = 1 if (one.side == now.me.side) == (hint.purpose == "heal") else -1
    if hint.purpose == "heal":
        return sign * hint.worth * _NEED.get(one.health, 0)
    afflicts = hint.condition is not None and hint.condition not in one.conditions
    return sign * (hint.worth + _CONDITION * afflicts) * APPEAL[one.health]


def _centers(now: Situation, means: HintedOption, field: Field) -> Iterator[tuple[float, Step]]:
    """A harmful area never comes near a friend, even one behind a wall."""
    hint, terrain, radius = means.hint, now.terrain, means.hint.area or 0
    friends = [one for one in now.tokens.values() if one.side == now.me.side and one.health != "dead"]
    spared = friends if hint.purpose == "attack" else []
    marks = now.enemies if spared else [one for one in now.tokens.values() if one.side == now.me.side or standing(one)]
    goods = [(one, _good(now, hint, one)) for one in marks]
    for choice in field.choices:
        center = tuple(choice.value)
        caught = [(one, good) for one, good in goods if feet_apart(one.at, one.size, center) <= radius]
        if caught and not any(feet_apart(one.at, one.size, center) <= radius for one in spared):
            total = sum(good for one, good in caught if terrain.in_sight(center, one.at, one.size))
            yield total, means.filled({field.name: choice.value})
