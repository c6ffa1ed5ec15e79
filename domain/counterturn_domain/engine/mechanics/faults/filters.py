"""What is wrong with an `if` that could be read, but would never do what its writer meant."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import astuple

from counterturn_domain.engine.model.amounts import PLAIN_NAMES, read_amount
from counterturn_domain.engine.model.content import Weapon
from counterturn_domain.engine.model.definitions import Ability, ConditionModifier
from counterturn_domain.engine.model.effects import (
    Adjust,
    Attack,
    Change,
    Check,
    Damage,
    Effect,
    RepeatedCheck,
    flattened,
)
from counterturn_domain.engine.model.filters import CreatureFilter, Filter

USUAL_TAGS = (
    "attack", "melee", "ranged", "weapon", "unarmed", "hit", "missed", "check", "passed", "failed", "spell", "step",
)  # fmt: skip
"""The tags that things have in every rule system."""
_NOT_HEALTH = ("hp", "hit_points", "max_hp", "max_health")


def tags_tested(thing: object) -> set[str]:
    """The tags that a definition's filters ask for."""
    return {tag for part in _parts(thing) if isinstance(part, Filter) for tag in part.tags}


def tags_given(thing: object) -> set[str]:
    """The tags that a definition gives to what happens: its own, its types of damage and the names of its checks."""
    given: set[str | None] = set()
    for part in _parts(thing):
        given.update(part.tags if isinstance(part, Ability | Weapon | Attack | Check) else ())
        given.add(part.type if isinstance(part, Weapon | Damage | Change) else None)
        given.add(part.using if isinstance(part, Check | RepeatedCheck) else None)
    return {tag for tag in given if tag}


def number_faults(thing: object) -> Iterator[str]:
    """A fault for each other name for health, which would be taken for a bonus of 0."""
    for name in dict.fromkeys(name for part in _parts(thing) for name in _numbers(part)):
        if name.rpartition(".")[2] in _NOT_HEALTH:
            yield f"no number is called {name!r}; `health` is what a creature has left, and `wounds` what it has lost"


def scores_named(thing: object) -> set[str]:
    """The gauges, bonuses and other numbers of a creature that a definition reads, rolls with or adjusts."""
    named: set[str] = set()
    for part in _parts(thing):
        named.update(name.split(".", 1)[-1] for name in _numbers(part) if name not in PLAIN_NAMES)
        if isinstance(part, Attack | Check | RepeatedCheck) and part.using:
            named.add(part.using)
    return named


def eventless_faults(ability: Ability) -> Iterator[str]:
    """A fault if an ability that nothing sets off asks about what did."""
    tests = [ability.only_if, *(effect.only_if for effect in flattened(ability.effects))]
    if any(isinstance(part, Filter) and (part.actor or part.subject) for part in _parts(tuple(tests))):
        yield "it asks about the `actor` or the `subject`, and without a `when` there is only `me` and the `target`"


def _numbers(part: Struct) -> list[str]:
    if isinstance(part, Filter | CreatureFilter):
        return [*part.at_least, *part.at_most]
    amounts = (
        part.amounts() if isinstance(part, Effect) else (part.amount,) if isinstance(part, ConditionModifier) else ()
    )
    named = [name for amount in amounts for _, name in read_amount(amount).names]
    return [part.gauge, *named] if isinstance(part, Adjust) else named


def _parts(value: object) -> Iterator[Struct]:
    """A value's structs, at any depth."""
    if isinstance(value, Struct):
        yield value
    for inner in astuple(value) if isinstance(value, Struct) else value if isinstance(value, tuple) else ():
        yield from _parts(inner)
