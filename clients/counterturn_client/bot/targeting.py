"""Chooses whom the bot attacks or heals, and with what."""

from collections.abc import Iterator

from counterturn_client.bot.situation import HintedOption, Situation, Step, best, feet_apart, is_free, standing
from counterturn_projections.wire.options import Field, Hint
from counterturn_projections.wire.view import Token

TARGET_WEIGHT = {"unhurt": 1.0, "hurt": 1.2, "badly hurt": 1.5, "down": 0.0, "dead": 0.0}
"""An attack counts for more the nearer its target is to going down."""

_NEED = {"down": 3.0, "badly hurt": 1.0}
_CONDITION = 2
"""What a condition is taken to be worth, in damage."""


def attack(now: Situation) -> Step | None:
    if not now.enemies:
        return None
    usable = now.affordable("attack")
    # What is free now may not be after anything else.
    free = [one for one in usable if is_free(one.hint)]
    return _best_aim(now, free) or _best_aim(now, usable)


def heal(now: Situation) -> Step | None:
    if not any(one.side == now.me.side and one.health in _NEED for one in now.tokens.values()):
        return None
    return _best_aim(now, now.affordable("heal"))


def _best_aim(now: Situation, options: list[HintedOption]) -> Step | None:
    return best(aim for one in options for aim in _aims(now, one))


def _aims(now: Situation, hinted: HintedOption) -> Iterator[tuple[float, Step]]:
    """Each way to aim an option, with its score."""
    field, hint = hinted.field("target", "tile"), hinted.hint
    if field is None:
        yield hint.worth, hinted.filled()
    elif field.kind == "tile":
        yield from _centers(now, hinted, field)
    else:
        for who in (choice.value for choice in field.choices):
            if (score := _score(now, hint, now.tokens[who])) > 0:
                yield score, hinted.filled({field.name: who})


def _score(now: Situation, hint: Hint, one: Token) -> float:
    """What an option is worth to the bot's side, if it lands on this creature."""
    sign = 1 if (one.side == now.me.side) == (hint.purpose == "heal") else -1
    if hint.purpose == "heal":
        return sign * hint.worth * _NEED.get(one.health, 0)
    afflicts = hint.condition is not None and hint.condition not in one.conditions
    return sign * (hint.worth + _CONDITION * afflicts) * TARGET_WEIGHT[one.health]


def _centers(now: Situation, hinted: HintedOption, field: Field) -> Iterator[tuple[float, Step]]:
    """Each center for an area, with its score. A harmful area never comes near an ally, even one behind a wall."""
    hint, terrain, radius = hinted.hint, now.terrain, hinted.hint.area or 0
    allies = [one for one in now.tokens.values() if one.side == now.me.side and one.health != "dead"]
    spared = allies if hint.purpose == "attack" else []
    targets = (
        now.enemies if spared else [one for one in now.tokens.values() if one.side == now.me.side or standing(one)]
    )
    scores = [(one, _score(now, hint, one)) for one in targets]
    for choice in field.choices:
        center = tuple(choice.value)
        caught = [(one, score) for one, score in scores if feet_apart(one.at, one.size, center) <= radius]
        if caught and not any(feet_apart(one.at, one.size, center) <= radius for one in spared):
            total = sum(score for one, score in caught if terrain.in_sight(center, one.at, one.size))
            yield total, hinted.filled({field.name: choice.value})
