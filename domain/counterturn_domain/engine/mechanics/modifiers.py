"""What a combatant's conditions do to one roll, score or amount of damage."""

from collections.abc import Iterator

from counterturn_domain.dice import Dice
from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.model.amounts import Scale, read_amount
from counterturn_domain.engine.model.bearing import Borne, bears
from counterturn_domain.engine.model.conditions import ScoreChange
from counterturn_domain.engine.model.definitions import ConditionModifier
from counterturn_domain.engine.model.filter_names import numbers_named, with_inner
from counterturn_domain.engine.model.luck import luck_value
from counterturn_domain.engine.model.occasions import Context, Occasion
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system import System
from counterturn_domain.values import Value

STANDING_SCORES = ("pool", "speed")
"""The scores that every system has, which are taken on no occasion."""


class Applied(Value, gc=True):
    """One modifier that holds on one occasion."""

    label: str
    amount: int = 0
    """All of it but its dice."""
    dice: tuple[Dice, ...] = ()
    """To be rolled and added. Their flat parts are in `amount`, so only their `natural` counts."""
    luck: int = 0
    """1 for advantage, and -1 for disadvantage."""
    scale: Scale | None = None
    secret: bool = False
    """Whether its label must be kept from other sides than its bearer's."""
    gm_label: str = ""
    """What the GM reads instead, once `label` has been made to keep that secret."""


def modifiers(system: System, state: Encounter, one: Combatant, on: str, occasion: Occasion) -> list[Applied]:
    """The modifiers of a combatant's conditions that go `on` this, and hold.

    Immunity to one of the occasion's tags is a `damage_taken` of scale "none". What a score has on every occasion is
    left out, since `score` adds that.
    """
    found = []
    for borne in bears(state, one) if one.marks else ():
        if on == "damage_taken" and not set(borne.definition.immune).isdisjoint(occasion.tags):
            found.append(Applied(borne.label, scale="none", secret=borne.secret))
        for modifier in borne.definition.modifiers:
            if modifier.on == on and not (is_score(system, on) and _is_constant(modifier)):
                found += _applied(system, state, one, borne, modifier, occasion)
    return found


def is_score(system: System, on: str) -> bool:
    return on in STANDING_SCORES or on in system.checks.scores


def never_counts(modifier: ConditionModifier) -> bool:
    """Whether it has dice or asks what is happening, and goes on a score that is taken on no occasion."""
    return modifier.on in STANDING_SCORES and not _is_constant(modifier)


def depends_on_state(system: System, state: Encounter, one: Combatant) -> bool:
    """Whether what a combatant's conditions do to its scores may change while it bears the same ones."""
    every = (modifier for borne in bears(state, one) for modifier in borne.definition.modifiers)
    return any(is_score(system, it.on) and (it.only_if or _names(it)) for it in every)


def constant_changes(system: System, state: Encounter, one: Combatant) -> Iterator[ScoreChange]:
    """What a combatant's conditions do to its rolls and scores just now, whatever the occasion."""
    for borne in bears(state, one):
        for modifier in filter(_is_constant, borne.definition.modifiers):
            for it in _applied(system, state, one, borne, modifier, Occasion()):
                if it.amount or it.scale:
                    yield ScoreChange(modifier.on, it.label, it.amount, it.scale)


def _applied(
    system: System, state: Encounter, one: Combatant, borne: Borne, modifier: ConditionModifier, occasion: Occasion
) -> list[Applied]:
    """The modifier, if it holds with any of its condition's sources. It counts once however many there are.

    Its `target` is the other party. Its amount counts for each stack, unless it or its `if` names `stacks`.
    """
    other = occasion.subject if occasion.actor == one.id else occasion.actor
    for source in borne.sources or (None,):
        context = Context(me=one.id, target=other, source=source, occasion=occasion, stacks=borne.stacks)
        evaluator = Evaluator(system, state, context)
        if evaluator.holds(modifier.only_if):
            times = 1 if borne.stacks == 1 or "stacks" in _names(modifier) else borne.stacks
            dice = read_amount(modifier.amount).dice
            amount, rolled = (evaluator.flat(modifier.amount) or 0) * times, (dice,) * times if dice.sides else ()
            luck = luck_value(modifier.luck) if modifier.luck else 0
            return [Applied(borne.label, amount, rolled, luck, modifier.scale, borne.secret)]
    return []


def _is_constant(modifier: ConditionModifier) -> bool:
    """Whether it has no dice, and asks nothing of what is happening."""
    if read_amount(modifier.amount).dice.sides:
        return False
    if any(test.tags or test.actor or test.subject or test.target for test in with_inner(modifier.only_if)):
        return False
    return all(name == "stacks" or name.startswith(("me.", "source.")) for name in _names(modifier))


def _names(modifier: ConditionModifier) -> list[str]:
    """The numbers that its amount and its `if` name."""
    return numbers_named(modifier.only_if) + [name for _, name in read_amount(modifier.amount).names]
