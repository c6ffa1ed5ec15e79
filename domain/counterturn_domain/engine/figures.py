"""What follows from a sheet, shown while it is filled in. Each figure is made from the terms that a roll adds."""

from collections.abc import Iterable

from counterturn_domain.engine.rule import Term
from counterturn_domain.values import Value


class Figure(Value):
    label: str
    text: str
    terms: tuple[Term, ...] = ()

    @classmethod
    def adding(cls, label: str, terms: Iterable[Term], dice: str = "") -> "Figure":
        counted = tuple(term for term in terms if term.value)
        amount = sum(term.value for term in counted)
        return cls(label, (f"{dice}{amount:+}" if amount else dice) if dice else str(amount), counted)
