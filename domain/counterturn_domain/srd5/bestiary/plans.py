"""Effects that later sentences can still add to, and how they become the engine's own."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from counterturn_domain.engine.model.amounts import Amount, Role
from counterturn_domain.engine.model.definitions import Ability, Aura, ConditionDefinition, ConditionModifier
from counterturn_domain.engine.model.effects import AnyEffect, Apply, Check, Damage, Effects, Lift, RepeatedCheck
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.srd5.bestiary.kit import Kit, card
from counterturn_domain.srd5.bestiary.wording import id_of

ANYBODY = CreatureFilter()
ME = CreatureFilter(relation="me")
SOURCE = CreatureFilter(relation="source")
UNLIMITED = Apply(condition="?")
"""An application to the target, with no end. Its condition is filled in once that is defined."""


@dataclass
class Save:
    """A saving throw, with what follows a failure and a success."""

    using: str
    difficulty: Amount
    only_if: Filter | None = None
    to: Role = "target"
    half: bool = False
    failed: list["Plan"] = field(default_factory=list)
    passed: list["Plan"] = field(default_factory=list)


@dataclass
class Lasting:
    """What an entry puts on a creature: conditions and impairments that all end together."""

    names: list[str] = field(default_factory=list)
    apply: Apply = UNLIMITED
    """On whom it goes, and for how long."""
    ends: bool = False
    """Whether the text has said when it ends."""
    title: str = ""
    tags: list[str] = field(default_factory=list)
    modifiers: list[ConditionModifier] = field(default_factory=list)
    forbids: list[str] = field(default_factory=list)
    grants: list[tuple[Ability, list["Plan"]]] = field(default_factory=list)
    remedy: str = ""
    """The name of the action with which anybody beside its bearer ends it."""
    remedy_check: RepeatedCheck | None = None
    """What that action has to pass, if anything."""
    stacks: int = 1
    defined_as: str = ""
    """The id of its condition, once that is defined."""
    besides: list["Lasting"] = field(default_factory=list)
    """Those that last as long, but have an `if` or an earlier end of their own."""


@dataclass
class Again:
    """One more stack of what another clause puts on."""

    lasting: Lasting
    only_if: Filter


Plan = AnyEffect | Save | Lasting | Again


def all_hold(tests: Iterable[Filter | None]) -> Filter | None:
    """A filter that holds when each of these does."""
    given = [test for test in tests if test]
    if len(given) < 2:
        return next(iter(given), None)
    return Filter(negated=Filter(alternatives=tuple(Filter(negated=test) for test in given)))


def whose(test: CreatureFilter, *, lacks: Iterable[str] = ()) -> Filter:
    """A filter that the target passes a test, and has none of these conditions."""
    borne = tuple(Filter(target=CreatureFilter(has=word)) for word in lacks)
    return Filter(target=None if test == ANYBODY else test, negated=Filter(alternatives=borne) if borne else None)


def effects_of(plans: Iterable[Plan], kit: Kit, name: str, text: str) -> Effects:
    """The finished effects of the entry with this name and text. The conditions that they need are defined."""
    return tuple(effect for plan in plans for effect in _finished(plan, kit, name, text))


def _finished(plan: Plan, kit: Kit, name: str, text: str) -> Iterator[AnyEffect]:
    if isinstance(plan, Save):
        failed, passed = (effects_of(branch, kit, name, text) for branch in (plan.failed, plan.passed))
        check = Check(using=plan.using, difficulty=plan.difficulty, half=plan.half, failed=failed, passed=passed)
        yield replace(check, only_if=plan.only_if, to=plan.to, tags=tuple(dict.fromkeys(_against(plan))))
    elif isinstance(plan, Lasting):
        yield replace(plan.apply, condition=_condition(plan, kit, name, text))
        for other in plan.besides:
            only_if = all_hold((plan.apply.only_if, other.apply.only_if))
            condition = _condition(other, kit, name, text)
            yield replace(plan.apply, condition=condition, only_if=only_if, ends_on=other.apply.ends_on)
    elif isinstance(plan, Again):
        yield replace(plan.lasting.apply, condition=_condition(plan.lasting, kit, name, text), only_if=plan.only_if)
    else:
        yield plan


def _against(save: Save) -> Iterator[str]:
    """The tags by which a trait knows what a save is against."""
    for plan in save.failed:
        if isinstance(plan, Lasting):
            yield from (f"against_{name}" for name in plan.names)
        elif isinstance(plan, Damage) and plan.type == "poison":
            yield "against_poison"


def _condition(plan: Lasting, kit: Kit, name: str, text: str) -> str:
    """The id of the one condition that is all of a `Lasting`."""
    own = plan.modifiers or plan.forbids or plan.grants or plan.remedy or plan.title
    if len(plan.names) == 1 and not own and set(plan.tags) <= set(plan.names):
        return plan.names[0]
    if plan.defined_as:
        return plan.defined_as
    tags, aura = list(plan.tags), None
    if plan.remedy:
        tags.append(tag := f"ended_by_{id_of(plan.remedy)}")
        aura = _remedy(kit, plan.remedy, tag, plan.remedy_check)
    grants = (replace(ability, effects=effects_of(plans, kit, name, text)) for ability, plans in plan.grants)
    definition = ConditionDefinition(
        name=(plan.title or f"under {name}")[:100],
        text=card(text),
        tags=tuple(dict.fromkeys(tags)),
        includes=tuple(dict.fromkeys(plan.names)),
        modifiers=tuple(plan.modifiers),
        forbids=tuple(plan.forbids),
        grants=tuple(map(kit.define, grants)),
        aura=aura,
        stacks=plan.stacks,
    )
    plan.defined_as = kit.define(definition)
    return plan.defined_as


def _remedy(kit: Kit, name: str, tag: str, check: RepeatedCheck | None) -> Aura:
    """An aura that lets its bearer, and those beside it, spend an action to end what has this tag."""
    lift = Ability(name=name, pay={"action": 1}, range=5, affects=CreatureFilter(has=tag), effects=(Lift(tag=tag),))
    if check:
        # The roll is the helper's, and within its branches `target` would be the helper too.
        ready = Apply(condition=kit.marker("steady_handed"), to="me", until="this_turn")
        roll = Check(using=check.using, difficulty=check.difficulty, to="me", passed=(ready,))
        done = Lift(tag=tag, only_if=Filter(me=CreatureFilter(has=ready.condition)))
        lift = replace(lift, effects=(roll, done, Lift(condition=ready.condition, to="me")))
    near = ConditionDefinition(name=f"can {name.lower()}", grants=(kit.define(lift),), secret=True)
    return Aura(size=5, condition=kit.define(near), affects=CreatureFilter(relation=("me", "ally", "enemy")))
