"""Dice notation: `d20`, `d%`, `9+2d6`, `4d6kh3`, `4d6k3`, `2d20kl1`."""

import re
from collections.abc import Sequence
from functools import lru_cache

from counterturn_domain.values import Value

MOST_DICE = 100
MOST_SIDES = 1_000

_MINUS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}", "--")
_PART = re.compile(
    r"""\s* (?P<sign>[+-])? \s*
    (?: (?P<count>[0-9]{1,4})? \s* d \s* (?P<sides>[0-9]{1,4}|%) (?: \s* k (?P<end>[hl])? \s* (?P<keep>[0-9]{1,4}) )?
      | (?P<flat>[0-9]{1,4}) ) \s*""",
    re.VERBOSE,
)


class Group(Value):
    sign: int
    count: int
    sides: int
    keep: int
    lowest: bool = False

    def __str__(self) -> str:
        kept = "" if self.keep == self.count else f"k{'l' if self.lowest else 'h'}{self.keep}"
        return f"{'-' if self.sign < 0 else '+'}{self.count}d{self.sides}{kept}"


class Dice(Value):
    groups: tuple[Group, ...] = ()
    flat: int = 0

    def __add__(self, other: "Dice") -> "Dice":
        return Dice(self.groups + other.groups, self.flat + other.flat)

    def __str__(self) -> str:
        flat = f"{self.flat:+}" if self.flat or not self.groups else ""
        return ("".join(map(str, self.groups)) + flat).removeprefix("+")

    @property
    def sides(self) -> tuple[int, ...]:
        """Each die to be rolled, in order."""
        return tuple(group.sides for group in self.groups for _ in range(group.count))

    @property
    def average(self) -> float:
        """Dice that are dropped count as never rolled."""
        return self.flat + sum(group.sign * group.keep * (group.sides + 1) / 2 for group in self.groups)

    def doubled(self) -> "Dice":
        """The dice twice, and the flat bonus once."""
        return self + Dice(self.groups)

    def natural(self, faces: Sequence[int]) -> int:
        """What these faces come to, without the flat bonus."""
        total = start = 0
        for group in self.groups:
            ranked = sorted(faces[start : start + group.count], reverse=not group.lowest)
            total += group.sign * sum(ranked[: group.keep])
            start += group.count
        return total


@lru_cache(maxsize=1024)
def parse(notation: str) -> Dice:
    """Raises ValueError, in words for whoever typed it."""
    text = notation.lower().translate(_MINUS)
    dice, position = Dice(), 0
    while position == 0 or position < len(text):
        part = _PART.match(text, position)
        if part is None or (position and not part["sign"]):
            raise ValueError(f"{notation[:40]!r} is not dice notation, such as 1d8, 2d6+3 or 4d6kh3")
        dice += _read(part)
        position = part.end()
        if len(dice.sides) > MOST_DICE or position > 200:
            raise ValueError(f"{notation[:40]!r} is too much: at most {MOST_DICE} dice, in 200 characters")
    return dice


def _read(part: re.Match[str]) -> Dice:
    sign = -1 if part["sign"] == "-" else 1
    if part["flat"]:
        return Dice(flat=sign * int(part["flat"]))
    count = int(part["count"] or 1)
    sides = 100 if part["sides"] == "%" else int(part["sides"])
    keep = int(part["keep"] or count)
    if not 1 <= sides <= MOST_SIDES:
        raise ValueError(f"{part[0].strip()!r}: a die has 1 to {MOST_SIDES} sides")
    if not 1 <= keep <= count:
        raise ValueError(f"{part[0].strip()!r} must roll at least one die, and keep no more than it rolls")
    return Dice((Group(sign, count, sides, keep, lowest=part["end"] == "l"),))


def check(*notations: str | None) -> None:
    for notation in notations:
        if notation is not None:
            parse(notation)
