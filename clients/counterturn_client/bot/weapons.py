"""Chooses when the bot loads its weapon, or changes it for a better one."""

from counterturn_client.bot.situation import Situation, Step
from counterturn_projections.wire.options import Hint

_CHANGE_MARGIN = 1.3
"""How much better another weapon must be. Without a margin, it would change back and forth."""


def load(now: Situation) -> Step | None:
    """Loads the weapon in hand, by the cheapest option and then the one that loads the most."""
    if now.me.main_hand is None:
        return None
    cheapest = min(now.legal("load"), key=lambda one: (max(1, one.hint.points), -one.hint.worth), default=None)
    return cheapest.filled() if cheapest else None


def rearm(now: Situation) -> Step | None:
    """Changes to a clearly better weapon, early in a turn or when its hand is empty."""
    if not now.enemies or (now.me.main_hand and now.has_spent()):
        return None
    away = min(map(now.away, now.enemies))

    def use(hint: Hint) -> float:
        return hint.worth * (1 if away <= hint.reach else 0.8 if away <= hint.reach + 30 else 0.4)

    wanted = max(now.options("arm"), key=lambda one: (use(one.hint), -one.hint.points), default=None)
    if wanted is None:
        return None
    margin = _CHANGE_MARGIN if now.me.main_hand else 1
    if use(wanted.hint) <= margin * max((use(one.hint) for one in now.options("attack")), default=0):
        return None
    return now.first("stow") if wanted.option.refused else wanted.filled()
