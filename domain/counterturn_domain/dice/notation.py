"""Reads dice notation, in one pass over a text whose length is checked first."""

import re
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from counterturn_domain.dice.expressions import FUNCTIONS, OPERATORS, Call, Dice, Exact, Expression, Group, Operation

LONGEST = 200
MOST_DICE = 100
MOST_SIDES = 1_000
LARGEST_TOTAL = 1_000_000

_SIGNS = str.maketrans("\N{MINUS SIGN}\N{EN DASH}x×÷", "--**/")
_ROLL20_WRAPPING = re.compile(r"^\s*/(?:roll|r)\s|\[\[|\]\]|\[[^\[\]]*\]")
"""A chat command, an inline roll's brackets, and a label such as `[fire]`."""
_NOT_ROLLED = {
    r"!": "dice that explode",
    r"ro?[<>=0-9]": "rerolls",
    r"[<>=]": "counting successes",
    r"f\b": "Fate dice",
}


class _Read(Struct, frozen=True):
    """A part of the notation, with the least and the most that it can come to."""

    expression: Expression
    least: Exact
    most: Exact


@lru_cache(maxsize=1024)
def parse(notation: str) -> Dice:
    """Reads dice notation. Raises ValueError, in words for whoever typed it."""
    if len(notation) > LONGEST:
        raise ValueError(f"dice are written in at most {LONGEST} characters, and these have {len(notation):,}")
    return _Parser(notation).dice()


def check(*notations: str | None) -> None:
    for notation in notations:
        if notation is not None:
            parse(notation)


class _Parser:
    """A recursive descent parser, which also bounds what each part can come to."""

    def __init__(self, notation: str) -> None:
        self._quoted = repr(notation[:40])
        self._rest = _ROLL20_WRAPPING.sub(_unwrapped, notation.lower()).translate(_SIGNS)

    def dice(self) -> Dice:
        whole = self._sum()
        if self._rest.strip():
            raise self._unreadable()
        dice = Dice.of(whole.expression)
        if len(dice.sides) > MOST_DICE:
            raise ValueError(f"{self._quoted} is too much: at most {MOST_DICE} dice are rolled at once")
        return dice

    def _take(self, pattern: str, *, after_spaces: bool = True) -> str:
        """Moves past the pattern and gives what it matched, or else stays and gives nothing."""
        rest = self._rest.lstrip() if after_spaces else self._rest
        if not (found := re.match(pattern, rest)):
            return ""
        self._rest = rest[found.end() :]
        return found[0]

    def _sum(self) -> _Read:
        negative, read = self._product()
        read = self._negated(read) if negative else read
        while sign := self._take("[-+]"):
            negative, term = self._product()
            read = self._combined(read, "-" if negative != (sign == "-") else "+", term)
        return read

    def _product(self) -> tuple[bool, _Read]:
        """Whether its factors' own signs make it negative, and the product without them."""
        negative, read = self._take("[-+]") == "-", self._factor()
        while sign := self._take("[*/]"):
            negative ^= self._take("[-+]") == "-"
            read = self._combined(read, sign, self._factor())
        return negative, read

    def _factor(self) -> _Read:
        count = self._operand()
        if self._take("d"):
            return self._group(count)
        if count is None:
            raise self._unreadable()
        return count

    def _operand(self) -> _Read | None:
        """A number, or a sum in brackets, perhaps under a function."""
        if digits := self._take(r"[0-9]{0,4}\.[0-9]{1,4}|[0-9]{1,4}"):
            number = Fraction(digits)
            return _Read(int(number) if number.denominator == 1 else number, number, number)
        if not (opening := self._take(rf"(({'|'.join(FUNCTIONS)})\s*)?\(")):
            return None
        inner = self._sum()
        if not self._take(r"\)"):
            raise self._unreadable()
        if not (name := opening[:-1].strip()):
            return inner
        ends = [FUNCTIONS[name](end) for end in (inner.least, inner.most, max(inner.least, min(0, inner.most)))]
        return _Read(Call(name, inner.expression), min(ends), max(ends))

    def _group(self, before: _Read | None) -> _Read:
        count = 1 if before is None else self._whole(before)
        sides = 100 if self._take("%") else self._whole(self._operand())
        keep, lowest = count, False
        # A bare `d` after a space is more likely another die, with its plus forgotten.
        if choice := self._take(r"k[hl]?|d[hl]") or self._take("d", after_spaces=False):
            if not (digits := self._take("[0-9]{1,4}")) and len(choice) == 1:
                raise self._unreadable()
            keep = int(digits or 1) if choice[0] == "k" else count - int(digits or 1)
            lowest = choice in ("kl", "dh")
        if not 1 <= sides <= MOST_SIDES:
            raise ValueError(f"{self._quoted}: a die has 1 to {MOST_SIDES:,} sides")
        if not 1 <= keep <= count:
            raise ValueError(f"{self._quoted} must keep at least one die, and no more than it rolls")
        return _Read(Group(count, sides, keep, lowest and keep < count), keep, keep * sides)

    def _whole(self, read: _Read | None) -> int:
        if read is None:
            raise self._unreadable()
        if read.least != read.most or read.least.denominator != 1:
            raise ValueError(f"{self._quoted}: the number of dice and of their sides must be whole, and not rolled")
        return int(read.least)

    def _negated(self, read: _Read) -> _Read:
        return self._combined(_Read(0, 0, 0), "-", read)

    def _combined(self, left: _Read, sign: str, right: _Read) -> _Read:
        if sign == "/" and right.least <= 0 <= right.most:
            raise ValueError(f"{self._quoted}: these dice could be divided by zero")
        ends = [OPERATORS[sign](a, b) for a in (left.least, left.most) for b in (right.least, right.most)]
        if max(max(ends), -min(ends)) > LARGEST_TOTAL:
            raise ValueError(f"{self._quoted} is too much: dice may come to {LARGEST_TOTAL:,} at most")
        return _Read(Operation(left.expression, sign, right.expression), min(ends), max(ends))

    def _unreadable(self) -> ValueError:
        if feature := next((name for start, name in _NOT_ROLLED.items() if re.match(start, self._rest)), None):
            return ValueError(f"{self._quoted} asks for {feature}, which these dice cannot do")
        return ValueError(f"{self._quoted} is not dice notation, such as 1d8, 2d6+3, 4d6kh3 or (1d6+2)*2")


def _unwrapped(wrapping: re.Match[str]) -> str:
    return {"[[": "(", "]]": ")"}.get(wrapping[0], " ")
