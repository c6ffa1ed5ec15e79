"""What an ability can do, as data. Each kind of effect is carried out in `engine/abilities/`."""

from typing import Annotated, Literal

from msgspec import Meta, field

from counterturn_domain.engine.model.amounts import Amount, Role, Scale, check_amounts
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.engine.model.luck import WrittenLuck
from counterturn_domain.engine.model.occasions import When
from counterturn_domain.values import Feet, Text, Value, Word, Words

MOST_EFFECTS = 20
"""The most effects in one list."""
Shape = Literal["burst", "around", "cone", "line", "square"]
Lasting = Literal["ended", "this_turn", "next_turn_starts", "next_turn_ends", "this_round"]


class Area(Value):
    """A piece of ground. A burst and a square lie on a chosen tile, and the other shapes start from the owner."""

    shape: Shape
    size: Feet
    """The radius of a burst or an `around`, the length of a cone or a line, or the side of a square."""
    affects: CreatureFilter | None = None
    width: Annotated[int, Meta(ge=5, le=100)] = 5
    """The width of a line."""


class Effect(Value, tag_field="do", kw_only=True):
    """One thing that an ability does."""

    only_if: Filter | None = field(default=None, name="if")
    times: Annotated[int, Meta(ge=1, le=20)] | str = 1
    to: Role | Area = "target"

    def __post_init__(self) -> None:
        check_amounts(self.times, *self.amounts())

    def amounts(self) -> tuple[Amount, ...]:
        """Those of its keys that hold dice or names."""
        return ()

    def branches(self) -> "tuple[Effects, ...]":
        """The lists of effects that lie within it."""
        return ()


class Attack(Effect, tag="attack"):
    """The rule system's attack. Without `with`, it is made with the weapon in hand, and deals that weapon's damage."""

    using: Word | None = field(default=None, name="with")
    """What is added to the die."""
    bonus: Amount = 0
    tags: Words = ()
    hit: "Effects" = ()
    miss: "Effects" = ()

    def amounts(self) -> tuple[Amount, ...]:
        return (self.bonus,)

    def branches(self) -> "tuple[Effects, ...]":
        return self.hit, self.miss


class Check(Effect, tag="check"):
    """A roll that passes on its difficulty or more."""

    using: Word = field(name="with")
    difficulty: Amount
    half: bool = False
    """Whether one who passes takes half of the damage in `fail`, and nothing else of it."""
    tags: Words = ()
    failed: "Effects" = field(default=(), name="fail")
    passed: "Effects" = field(default=(), name="pass")

    def amounts(self) -> tuple[Amount, ...]:
        return (self.difficulty,)

    def branches(self) -> "tuple[Effects, ...]":
        return self.failed, self.passed


class Measured(Effect, kw_only=True):
    """The base of the effects that have an amount."""

    amount: Amount
    scale: Scale | None = None

    def amounts(self) -> tuple[Amount, ...]:
        return (self.amount,)


class Damage(Measured, tag="damage"):
    """Damage, perhaps of a type such as fire."""

    type: Word | None = None
    part: Word | None = None


class Heal(Measured, tag="heal"):
    """Healing, or temporary health."""

    temporary: bool = False
    part: Word | None = None


class Adjust(Measured, tag="adjust"):
    """A change to a gauge, or to its most."""

    gauge: Word
    most: bool = False


class Ending(Value):
    """A moment at which a condition or a zone ends."""

    when: When
    only_if: Filter | None = field(default=None, name="if")


class RepeatedCheck(Value):
    """A check that ends a condition, made as each of its bearer's turns ends."""

    using: Word = field(name="with")
    difficulty: Amount

    def __post_init__(self) -> None:
        check_amounts(self.difficulty)


class Timed(Effect, kw_only=True):
    """The base of the effects that last. Whichever of its limits comes first ends it."""

    until: Lasting = "ended"
    rounds: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    of: Literal["bearer", "source"] = "bearer"
    """Whose turns are counted."""
    ends_on: Ending | None = None
    sustained: bool = False
    """Whether it ends when its source goes down, or sustains something else."""


class Apply(Timed, tag="apply"):
    """Puts on a condition."""

    condition: Word
    repeat: RepeatedCheck | None = None
    held: bool = False
    """Whether it lasts only while its source is up and adjacent."""
    reach: Feet = 5
    """How far from its source a `held` one can be."""


class Lift(Effect, tag="lift"):
    """Ends conditions, and the zones that the creature stands in, by id or by tag."""

    condition: Word | None = None
    tag: Word | None = None
    stacks: Annotated[int, Meta(ge=1, le=100)] | None = None
    """How many of a creature's stacks end, the oldest first. By default, all do."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.condition is None) == (self.tag is None):
            raise ValueError("`lift` needs either a `condition` or a `tag`")


class Move(Effect, tag="move"):
    """Moves a creature. Only a walk sets off reactions."""

    how: Literal["push", "pull", "walk", "teleport", "swap"]
    feet: Amount = 5

    def amounts(self) -> tuple[Amount, ...]:
        return (self.feet,)


class Zone(Timed, tag="zone"):
    """Makes ground whose occupants bear a condition."""

    condition: Word
    area: Area | None = None
    """By default, the ability's own."""


class Summon(Timed, tag="summon"):
    """Adds creatures to the owner's side. They act right after the owner."""

    template: Word
    count: Amount = 1
    within: Feet = 5

    def amounts(self) -> tuple[Amount, ...]:
        return (self.count,)


class Use(Effect, tag="use"):
    """Uses another ability or spell without paying for it, or one that the owner picks among several."""

    ability: Word | None = None
    one_of: Words = ()
    limited: bool = False
    """Whether the other's `uses` and `recharge` count, so that it is spent by this, and left out once it is spent."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if (self.ability is None) == (not self.one_of):
            raise ValueError("`use` needs either an `ability` or `one_of`")

    @property
    def choices(self) -> tuple[str, ...]:
        return (self.ability,) if self.ability else self.one_of


class Change(Effect, tag="change"):
    """Alters the declaration, the roll or the damage that set the ability off."""

    add: Amount | None = None
    type: Word | None = None
    """That of the damage that is added, and the only one that is scaled."""
    scale: Scale | None = None
    luck: WrittenLuck | None = None
    reroll: bool = False
    outcome: Literal["hit", "miss", "pass", "fail"] | None = None
    target: Role | None = None
    """Who becomes its target."""

    def amounts(self) -> tuple[Amount, ...]:
        return () if self.add is None else (self.add,)


class Cancel(Effect, tag="cancel"):
    """Stops what set the ability off. What was paid for that stays paid."""


class AskGm(Effect, tag="ask_gm"):
    """Holds up play while the GM reads a text, and rules on it."""

    text: Text


AnyEffect = (
    Attack | Check | Damage | Heal | Adjust | Apply | Lift | Move | Zone | Summon | Use | Change | Cancel | AskGm
)
Effects = Annotated[tuple[AnyEffect, ...], Meta(max_length=MOST_EFFECTS)]


def flattened(effects: Effects) -> list[AnyEffect]:
    """These effects and all that lie within them, each before its own branches."""
    return [inner for one in effects for inner in (one, *(it for part in one.branches() for it in flattened(part)))]


def raised_by_rank(effects: Effects) -> Damage | Heal | Change | None:
    """The effect that a higher rank adds its dice to: the first damage, healing or addition."""
    for one in flattened(effects):
        if isinstance(one, Damage | Heal) or (isinstance(one, Change) and one.add is not None):
            return one
    return None
