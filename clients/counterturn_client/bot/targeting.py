"""Chooses whom the bot attacks, heals or aids, and with what."""

from collections.abc import Iterator
from itertools import product

from counterturn_client.bot.situation import (
    HAND_TO_HAND,
    HintedOption,
    Placed,
    Situation,
    Step,
    best,
    feet_apart,
    has_yielded,
    is_free,
    standing,
)
from counterturn_projections.wire.options import Field, Hint
from counterturn_projections.wire.view import Tile, Token

TARGET_WEIGHT = {"unhurt": 1.0, "hurt": 1.2, "badly hurt": 1.5, "down": 0.0, "dead": 0.0}
"""An attack counts for more the nearer its target is to going down."""

_NEED = {"down": 3.0, "badly hurt": 1.0}
_CONDITION = 2
"""What a condition is taken to be worth, in damage."""
_STAYING = 1.25
"""How much better another target must be, with no map, for it to turn from the one that it is fighting."""
_WORTHWHILE = 1.0
"""The least gain for which it pays anything."""


def attack(now: Situation) -> Step | None:
    """Takes the attack or the aid that gains the most. Aid comes first if both can be paid for."""
    if not (now.enemies or now.outlook.prompt):
        return None
    attacks, aids = now.affordable("attack") if now.enemies else [], now.affordable("aid")
    if now.outlook.prompt is None:
        attacks += now.affordable("aim") + _charges(now)
    # What is free now may not be after anything else.
    if step := _best_aim(now, [one for one in attacks if is_free(one.hint)]):
        return step
    scored = [(score, step, one) for one in attacks + aids for score, step in _aims(now, one)]
    score, chosen, its = max(scored, key=lambda aim: aim[0], default=(0, None, None))
    if its is None or score <= 0:
        return None
    besides = [one for one in aids if now.outlook.prompt is None and now.can_pay(one.hint, its.hint)]
    return (None if its in aids else _best_aim(now, besides)) or chosen


def _charges(now: Situation) -> list[HintedOption]:
    """The charges, unless it is in reach of an enemy already, or would do better to walk up and aim."""
    if any(now.away(one) <= 5 for one in now.enemies):
        return []
    charges = now.affordable("charge")
    aimed = max((one.hint.worth for one in now.options("aim")), default=0) if charges else 0
    return [one for one in charges if one.hint.worth > aimed]


def heal(now: Situation) -> Step | None:
    if not any(one.side == now.me.side and one.health in _NEED for one in now.tokens.values()):
        return None
    return _best_aim(now, now.affordable("heal"))


def _best_aim(now: Situation, options: list[HintedOption]) -> Step | None:
    return best(aim for one in options for aim in _aims(now, one))


def _aims(now: Situation, hinted: HintedOption) -> Iterator[tuple[float, Step]]:
    """Each way to aim an option, with its score."""
    field, hint = hinted.field("target", "tile"), hinted.hint
    if now.outlook.no_map and hint.area is not None and hinted.option.around is None and hinted.field("targets"):
        yield from _listings(now, hinted)
    elif hint.gain is not None:
        score, step = _appraised(now, hinted)
        if score >= (0 if is_free(hint) and not hint.limited else _WORTHWHILE):
            yield score, step
    elif field is None:
        yield hint.worth, hinted.filled()
    elif field.kind == "tile":
        yield from _centers(now, hinted, field)
    else:
        for who in (choice.value for choice in field.choices):
            if (score := _score(now, hint, now.tokens[who]) * _at_hand(now, hint, who)) > 0:
                yield score, hinted.filled({field.name: who})


def _appraised(now: Situation, hinted: HintedOption) -> tuple[float, Step]:
    """The best way to aim an option whose hint says what it gains on each creature, with its score."""
    field, hint = hinted.field("target", "targets", "tile"), hinted.hint
    gains = {who: gain * _weight(now, hint, now.tokens[who]) for who, gain in hint.gains.items() if who in now.tokens}
    besides = hint.gain or 0
    if now.outlook.no_map and hint.area is not None:
        field = None
    elif now.outlook.no_map and field:
        gains = {who: gain * share for who, gain in gains.items() if (share := _at_hand(now, hint, who))}
    if field is None or field.kind == "tile":
        aimed = field is None or hinted.hinted(field) is not None
        return besides + sum(gains.values()) if aimed else -1, hinted.filled()
    named = sorted((it.value for it in field.choices if it.value in gains), key=gains.__getitem__, reverse=True)
    if not named:
        return -1, {}
    if field.kind == "target":
        return besides + gains[named[0]], hinted.filled({field.name: named[0]})
    most = field.most or 1
    named = named[:1] * most if field.repeats else [named[0], *(who for who in named[1:most] if gains[who] > 0)]
    return besides + sum(gains[who] for who in named), hinted.filled({field.name: named})


def _at_hand(now: Situation, hint: Hint, who: str) -> float:
    """With no map, a factor that keeps a fighter on its foe: 0 for a blow at an enemy whom it is not close to."""
    one = now.tokens[who]
    if not now.outlook.no_map or now.outlook.prompt or one.side == now.me.side:
        return 1
    if hint.reach <= HAND_TO_HAND and not now.are_close(now.outlook.by, who):
        return 0
    return _STAYING if now.outlook.fighting().get(now.outlook.by) == who else 1


def _listings(now: Situation, hinted: HintedOption) -> Iterator[tuple[float, Step]]:
    """The best `targets` for an area with no map, with their score, if there are any.

    It claims no more than an area of that size usually catches, and nobody who is close to one whom it should spare.
    """
    hint, field = hinted.hint, hinted.field("targets")
    assert field is not None
    able = {choice.value: now.tokens[choice.value] for choice in field.choices}
    if hint.gain is None:
        scores = {who: _score(now, hint, one) for who, one in able.items()}
    else:
        scores = {who: hint.gains.get(who, 0) * _weight(now, hint, one) for who, one in able.items()}
    spared = [who for who in able if scores[who] < 0 or (hint.purpose == "attack" and _lies_wounded(now, able[who]))]
    clear = [who for who in able if scores[who] > 0 and not any(now.are_close(who, it) for it in spared)]
    caught = sorted(clear, key=scores.__getitem__, reverse=True)[: 1 + (hint.area or 0) // 10]
    if caught and (score := (hint.gain or 0) + sum(scores[who] for who in caught)) >= _WORTHWHILE:
        yield score, hinted.filled({field.name: caught})


def _lies_wounded(now: Situation, one: Token) -> bool:
    return one.side == now.me.side and one.health == "down"


def _weight(now: Situation, hint: Hint, one: Token) -> float:
    if one.side != now.me.side:
        return -1 if has_yielded(one) else TARGET_WEIGHT[one.health] or 1
    return _NEED.get(one.health, 0) if hint.purpose == "heal" else 1


def _score(now: Situation, hint: Hint, one: Token) -> float:
    """What an option is worth to the bot's side, if it lands on this creature."""
    if has_yielded(one) and one.side != now.me.side:
        return -hint.worth
    sign = 1 if (one.side == now.me.side) == (hint.purpose == "heal") else -1
    if hint.purpose == "heal":
        return sign * hint.worth * _NEED.get(one.health, 0)
    afflicts = hint.condition is not None and hint.condition not in one.conditions
    return sign * (hint.worth + _CONDITION * afflicts) * TARGET_WEIGHT[one.health]


def _centers(now: Situation, hinted: HintedOption, field: Field) -> Iterator[tuple[float, Step]]:
    """Each center for an area, with its score. A harmful area never comes near an ally, even one behind a wall."""
    hint, terrain, radius = hinted.hint, now.terrain, hinted.hint.area or 0
    allies = [one for one in now.tokens.values() if one.side == now.me.side and one.health != "dead"]
    prisoners = [one for one in now.tokens.values() if has_yielded(one) and one.health != "dead"]
    spared = allies + prisoners if hint.purpose == "attack" else []
    targets = (
        now.enemies if spared else [one for one in now.tokens.values() if one.side == now.me.side or standing(one)]
    )
    scores = [(one, _score(now, hint, one)) for one in targets]
    listed = [tuple(choice.value) for choice in field.choices]
    for center in listed or _unlisted_centers(now, hint, targets):
        caught = [(one, score) for one, score in scores if feet_apart(one.at, one.size, center) <= radius]
        if caught and not any(feet_apart(one.at, one.size, center) <= radius for one in spared):
            total = sum(score for one, score in caught if terrain.in_sight(center, one.at, one.size))
            yield total, hinted.filled({field.name: list(center)})


def _unlisted_centers(now: Situation, hint: Hint, targets: list[Placed]) -> Iterator[Tile]:
    """Where a menu has too many centers to list: those near a target that are in sight, and surely in range."""
    (width, height), steps, me = now.terrain.walls.size, (hint.area or 0) // 5, now.me
    near: set[Tile] = set()
    for one in targets:
        across, down = (range(start - steps, start + one.size + steps) for start in one.at)
        near.update(product(across, down))
    for x, y in sorted(near):
        short, long = sorted((abs(x - me.at[0]), abs(y - me.at[1])))
        feet = 5 * (long + short // 2)  # A house rule may make every second diagonal count twice.
        if 0 <= x < width and 0 <= y < height and feet <= hint.reach and now.terrain.in_sight((x, y), me.at, me.size):
            yield x, y
