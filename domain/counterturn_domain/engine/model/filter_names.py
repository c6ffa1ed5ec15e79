"""What a filter asks about, as far as that can be told without working it out."""

from counterturn_domain.engine.model.amounts import read_amount
from counterturn_domain.engine.model.filters import HALF, Filter


def with_inner(test: Filter | None) -> list[Filter]:
    """A filter and all those under its `not` and its `any`."""
    return [test, *(it for part in (test.negated, *test.alternatives) for it in with_inner(part))] if test else []


def numbers_named(test: Filter | None) -> list[str]:
    """The names of the numbers that a filter bounds, and of those in its bounds."""
    bounds = [it for part in with_inner(test) for it in (*part.at_least.items(), *part.at_most.items())]
    amounts = [read_amount(bound) for _, bound in bounds if bound != HALF]
    return [name for name, _ in bounds] + [name for amount in amounts for _, name in amount.names]
