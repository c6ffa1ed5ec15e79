"""What a declaration is good for, in terms that need no knowledge of any rule system."""

from typing import Literal

from counterturn_domain.dice import parse
from counterturn_domain.values import Value

Purpose = Literal[
    "attack", "heal", "defend", "hinder", "protect", "guard", "move", "hurry", "stand", "open", "arm", "stow", "load",
    "rest", "aid", "aim", "charge", "ready", "escape",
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
    gain: float | None = None
    gains: dict[str, float] = {}
    aim: dict[str, str | int | tuple[int, int]] = {}


def average(notation: str | None) -> float:
    return 0 if notation is None else parse(notation).average


def odds(edge: float, sides: int) -> float:
    """About how often a die of these sides beats another, given this edge."""
    return min(0.95, max(0.05, 0.5 + edge / sides))
