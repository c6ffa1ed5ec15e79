"""The numbers that are shown of a combatant: figures that follow from its sheet, and meters of how it stands."""

from collections.abc import Iterable
from typing import Literal

from counterturn_domain.engine.rule import Term
from counterturn_domain.values import Value


class Figure(Value):
    """A number that follows from a sheet, with the terms that a roll would add. It is shown while preparing."""

    label: str
    text: str
    terms: tuple[Term, ...] = ()

    @classmethod
    def adding(cls, label: str, terms: Iterable[Term], dice: str = "") -> "Figure":
        counted = tuple(term for term in terms if term.value)
        amount = sum(term.value for term in counted)
        return cls(label, (f"{dice}{amount:+}" if amount else dice) if dice else str(amount), counted)


class Meter(Value):
    """A number that a combatant's side is shown."""

    key: str
    label: str
    role: Literal["pool", "health", "other"]
    value: int
    most: int | None = None
    part: str | None = None
    """The part of the body whose health it is, with the `armor` on that."""
    armor: int = 0
