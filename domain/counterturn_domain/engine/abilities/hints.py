"""What an ability is good for, roughly, as the bot is told."""

from counterturn_domain.engine.abilities.outlines import Outline, key_of_used, outline_of
from counterturn_domain.engine.model import effects as fx
from counterturn_domain.engine.model.amounts import read_amount
from counterturn_domain.engine.model.hints import Hint, odds
from counterturn_domain.engine.scene import Scene

_UNOPPOSED = 0.8
"""The share of its amount that is expected of what no attack has to bring home."""


def hint_for(scene: Scene, outline: Outline, *, limited: bool) -> Hint | None:
    """The hint of one that harms or heals one target, or a burst. The bot cannot aim any other."""
    ability, area = outline.ability, outline.aimed_area
    several = ability.targets > 1 or (ability.per_rank and ability.per_rank.targets)
    if several or not (area.shape == "burst" if area else outline.takes_target):
        return None
    if outline.intent != "harm" and not outline.heals:
        return None
    return Hint(
        "attack" if outline.intent == "harm" else "heal",
        _worth(scene, ability.effects, _UNOPPOSED),
        outline.reach,
        area.size if area else None,
        next(iter(outline.conditions), None),
        limited=limited or bool(ability.uses and ability.uses.per in ("encounter", "rest")),
    )


def _worth(scene: Scene, effects: fx.Effects, share: float) -> float:
    """The damage or healing to expect of these effects."""
    return sum((one.times if isinstance(one.times, int) else 1) * _worth_once(scene, one, share) for one in effects)


def _worth_once(scene: Scene, effect: fx.AnyEffect, share: float) -> float:
    content, checks = scene.state.content, scene.system.checks
    match effect:
        case fx.Damage() | fx.Heal() if effect.to != "me":
            return share * read_amount(effect.amount).dice.average
        case fx.Attack():
            edge = checks.bonus(scene.me, effect.using) if effect.using else 0
            return _worth(scene, effect.hit, odds(edge - 1, max(checks.die.sides)))
        case fx.Check():
            return _worth(scene, effect.failed, share)
        case fx.Use():
            used = (outline_of(content, key_of_used(content, name)).ability for name in effect.choices)
            return max(_worth(scene, one.effects, share) for one in used)
    return 0
