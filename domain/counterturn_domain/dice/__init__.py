"""Dice, written as on Roll20: `d20`, `9+2d6`, `4d6dl1`, `(1d6+2)*2`."""

from counterturn_domain.dice.expressions import Dice
from counterturn_domain.dice.notation import check, parse

__all__ = ["Dice", "check", "parse"]
