"""Dice and the arithmetic on them. Arithmetic is exact, and a fraction is dropped only from the total."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import islice, product

from counterturn_domain.values import Value, cached_property

Exact = int | Fraction

OPERATORS: dict[str, Callable[[Exact, Exact], Exact]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": Fraction,
}
FUNCTIONS: dict[str, Callable[[Exact], Exact]] = {
    "floor": math.floor,
    "ceil": math.ceil,
    "round": lambda number: math.floor(number + Fraction(1, 2)),
    "abs": lambda number: max(number, -number),
}
_MOST_THROWS_COUNTED = 400


class Group(Value):
    """Dice of one kind, of which the highest or the lowest are kept."""

    count: int
    sides: int
    keep: int
    lowest: bool = False

    def kept(self, faces: Iterator[int]) -> int:
        """Takes its own dice from `faces`, and adds up those that it keeps."""
        return sum(sorted(islice(faces, self.count), reverse=not self.lowest)[: self.keep])

    def typical(self) -> Fraction:
        """Nearly its average: ranked dice lie evenly spread over the faces. With all of them kept, it is exact."""
        middle_rank = Fraction(self.keep + 1, 2)
        rank = middle_rank if self.lowest else self.count + 1 - middle_rank
        return self.keep * (self.sides * rank / (self.count + 1) + Fraction(1, 2))


class Operation(Value):
    """Two expressions joined by `+`, `-`, `*` or `/`."""

    left: Expression
    sign: str
    right: Expression


class Call(Value):
    """A function such as `floor`, applied to an expression."""

    function: str
    argument: Expression


Expression = Exact | Group | Operation | Call


class Dice(Value, dict=True, gc=True):
    """What one piece of notation rolls: a sum, with its whole numbers gathered into one flat bonus."""

    parts: tuple[tuple[int, Expression], ...] = ()
    """Each with its sign, 1 or -1."""
    flat: int = 0

    @classmethod
    def of(cls, expression: Expression, sign: int = 1) -> Dice:
        match expression:
            case int():
                return cls(flat=sign * expression)
            case Operation(left, "+" | "-" as between, right):
                return cls.of(left, sign) + cls.of(right, sign if between == "+" else -sign)
            case _:
                return cls(((sign, expression),))

    def __add__(self, other: Dice) -> Dice:
        return Dice(self.parts + other.parts, self.flat + other.flat)

    def __str__(self) -> str:
        return self._notation

    @cached_property
    def _notation(self) -> str:
        parts = "".join(f"{'-' if sign < 0 else '+'}{_written(part)}" for sign, part in self.parts)
        return (parts + (f"{self.flat:+}" if self.flat or not parts else "")).removeprefix("+")

    @cached_property
    def sides(self) -> tuple[int, ...]:
        """Each die to be rolled, in the order written."""
        return tuple(group.sides for _, part in self.parts for group in _groups(part) for _ in range(group.count))

    def natural(self, faces: Sequence[int]) -> int:
        """What these faces come to, without the flat bonus."""
        unread = iter(faces)
        return math.trunc(self._total(lambda group: group.kept(unread))) - self.flat

    @cached_property
    def average(self) -> float:
        """The mean total. It is exact for a plain sum or a few dice, and otherwise close."""
        if (throws := math.prod(self.sides)) > _MOST_THROWS_COUNTED:
            return float(self._total(Group.typical))
        return self.flat + sum(map(self.natural, product(*(range(1, die + 1) for die in self.sides)))) / throws

    def doubled(self) -> Dice:
        """The same arithmetic, with the dice rolled twice: `1d8+2` gives `1d8+1d8+2`."""
        parts = tuple((sign, part if isinstance(part, Group) else _doubled(part)) for sign, part in self.parts)
        return Dice(parts + tuple((sign, part) for sign, part in parts if isinstance(part, Group)), self.flat)

    def _total(self, rolled: Callable[[Group], Exact]) -> Exact:
        return self.flat + sum(sign * _value(part, rolled) for sign, part in self.parts)


def _value(expression: Expression, rolled: Callable[[Group], Exact]) -> Exact:
    match expression:
        case Group():
            return rolled(expression)
        case Operation(left, sign, right):
            return OPERATORS[sign](_value(left, rolled), _value(right, rolled))
        case Call(function, argument):
            return FUNCTIONS[function](_value(argument, rolled))
        case _:
            return expression


def _groups(expression: Expression) -> Iterator[Group]:
    match expression:
        case Group():
            yield expression
        case Operation(left, _, right):
            yield from _groups(left)
            yield from _groups(right)
        case Call(_, argument):
            yield from _groups(argument)


def _doubled(expression: Expression) -> Expression:
    """A divisor is left as it is, since more dice there would make the total smaller."""
    match expression:
        case Group():
            return Operation(expression, "+", expression)
        case Operation(left, sign, right):
            return Operation(_doubled(left), sign, right if sign == "/" else _doubled(right))
        case Call(function, argument):
            return Call(function, _doubled(argument))
        case _:
            return expression


def _written(expression: Expression, bracketing: str = "") -> str:
    """An operation whose sign is in `bracketing` is put in brackets."""
    match expression:
        case Group(count, sides, keep, lowest):
            return f"{count}d{sides}" + ("" if keep == count else f"k{'l' if lowest else 'h'}{keep}")
        case Operation(left, sign, right):
            before, after = ("", "+-") if sign in "+-" else ("+-", "+-*/")
            text = f"{_written(left, before)}{sign}{_written(right, after)}"
            return f"({text})" if sign in bracketing else text
        case Call(function, argument):
            return f"{function}({_written(argument)})"
        case _:
            return f"{float(expression):.10g}"
