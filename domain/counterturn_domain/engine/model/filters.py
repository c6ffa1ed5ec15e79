"""The `if` of an ability, an effect or a modifier, as data. `mechanics/filters.py` says whether one holds."""

from typing import Annotated, Literal

from msgspec import Meta, field

from counterturn_domain.engine.model.amounts import Amount, check_name, read_amount
from counterturn_domain.values import Feet, Value, Word, Words

Relation = Literal["me", "ally", "enemy", "source", "target"]
"""How a creature stands to the owner of an ability. The owner is not its own ally."""
Bounds = Annotated[dict[Word, Amount], Meta(max_length=20)]
HALF = "half"
"""The bound that is half of a gauge's most."""


class CreatureFilter(Value, kw_only=True):
    """What must be so of one creature. Every key that is given must hold."""

    relation: Relation | Annotated[tuple[Relation, ...], Meta(max_length=5)] = field(default=(), name="is")
    """One of these, if any is given."""
    within: Feet | None = None
    """Of the owner, with a clear line."""
    beside: "CreatureFilter | None" = None
    """Somebody else who is up, and adjacent to it."""
    has: Word | Words = ()
    """Conditions, each by its id or by a tag. `down` and `hidden` count as conditions."""
    has_mine: Word | Words = ()
    """The same, but put on by the owner."""
    at_least: Bounds = {}
    """By gauge, check or condition, or `size`, `wounds`, `walked` or `moved`."""
    at_most: Bounds = {}
    negated: "CreatureFilter | None" = field(default=None, name="not")

    def __post_init__(self) -> None:
        _check_bounds(self.at_least, self.at_most)


class Filter(Value, kw_only=True):
    """What must be so of what is happening. Every key that is given must hold."""

    tags: Words = ()
    at_least: Bounds = {}
    """By the name of a number, such as `amount` or `me.health`."""
    at_most: Bounds = {}
    me: CreatureFilter | None = None
    actor: CreatureFilter | None = None
    subject: CreatureFilter | None = None
    target: CreatureFilter | None = None
    source: CreatureFilter | None = None
    negated: "Filter | None" = field(default=None, name="not")
    alternatives: "Annotated[tuple[Filter, ...], Meta(max_length=20)]" = field(default=(), name="any")
    """One of these, if any is given."""

    def __post_init__(self) -> None:
        _check_bounds(self.at_least, self.at_most)
        for name in (*self.at_least, *self.at_most):
            check_name(name)


def listed(words: str | tuple[str, ...]) -> tuple[str, ...]:
    """The value of a key that takes one word or a list of them."""
    return (words,) if isinstance(words, str) else words


def _check_bounds(*tables: dict[str, Amount]) -> None:
    for bound in (bound for table in tables for bound in table.values() if bound != HALF):
        if read_amount(bound).dice.sides:
            raise ValueError(f"a bound is not rolled, so it cannot be {bound!r}")
