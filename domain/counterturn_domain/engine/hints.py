"""What a declaration is good for, in terms that need no knowledge of any rule system."""

from functools import lru_cache
from typing import Literal

from counterturn_domain.dice import parse
from counterturn_domain.values import Value

Purpose = Literal[
    "attack", "heal", "defend", "hinder", "protect", "guard", "move", "hurry", "stand", "open", "arm", "stow", "load",
    "rest",
]  # fmt: skip


class Hint(Value):
    """Rough figures for a bot. `wire.options.Hint` says what each means. No rule ever reads one."""

    purpose: Purpose
    worth: float = 0
    reach: int = 0
    area: int | None = None
    condition: str | None = None
    ally: str | None = None
    keep: int = 0
    limited: bool = False
    needs: Purpose | None = None


@lru_cache(maxsize=1 << 10)
def average(notation: str | None) -> float:
    """Dice that are dropped count as never rolled."""
    if notation is None:
        return 0
    dice = parse(notation)
    return dice.flat + sum(group.sign * group.keep * (group.sides + 1) / 2 for group in dice.groups)


def odds(edge: float, sides: int) -> float:
    """About how often a die of these sides beats another, given this edge."""
    return min(0.95, max(0.05, 0.5 + edge / sides))
