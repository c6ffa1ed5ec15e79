"""Rolling twice, and keeping the better or the worse."""

from typing import Literal, get_args

Luck = Literal["lucky", "unlucky"]
"""How advantage and disadvantage are stored, whatever a system calls them."""
ADVANTAGE, DISADVANTAGE = get_args(Luck)
WrittenLuck = Luck | Literal["advantage", "disadvantage"]
"""The words that a definition may use."""


def luck_value(luck: WrittenLuck) -> int:
    """1 for advantage, and -1 for disadvantage."""
    return 1 if luck in (ADVANTAGE, "advantage") else -1
