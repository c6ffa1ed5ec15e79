"""The base of all that an encounter defines, and the abilities and conditions that every rule system shares."""

from typing import Annotated, Literal

from msgspec import Meta, field

from counterturn_domain.engine.model.amounts import Amount, Scale, check_amounts
from counterturn_domain.engine.model.effects import Area, Effects
from counterturn_domain.engine.model.filters import CreatureFilter, Filter
from counterturn_domain.engine.model.luck import WrittenLuck
from counterturn_domain.engine.model.occasions import When
from counterturn_domain.values import Count, Feet, IconName, Name, Text, Value, Word, Words

USUAL_RANGE = 30
Period = Literal["turn", "round", "encounter", "rest", "day", "ever"]
Payment = Annotated[dict[Word, Count], Meta(max_length=10)]


class Definition(Value, kw_only=True):
    """Something that an encounter defines once, and that sheets name by id, such as a weapon."""

    name: Name = ""
    variant_of: Word | None = None
    """The id that it had until it met another definition with the same. It serves wherever that id is needed."""
    text: Text = ""
    """The writer's own words, for its card."""
    icon: IconName = ""


class Gear(Definition, kw_only=True):
    """The base of weapons and armor."""

    traits: Words = ()
    """The conditions that it gives: a weapon while it is held, and armor while it is worn."""
    light: Feet = 0
    """How far it shines while it is lit (G43)."""


class Uses(Value):
    """How often an ability can be used."""

    count: Annotated[int, Meta(ge=1, le=1_000)]
    per: Period


class PerRank(Value, kw_only=True):
    """What each rank above an ability's own costs, and what it adds."""

    pay: Payment = {}
    """By default, 1 more of the last gauge in the ability's `pay` that is not a pool."""
    dice: Amount | None = None
    """Added to its first damage, healing or `add`."""
    targets: Count = 0
    most: Annotated[int, Meta(ge=1, le=100)] = 10
    """The highest rank."""

    def __post_init__(self) -> None:
        check_amounts(self.dice)


class Ability(Definition, kw_only=True):
    """An entry of `[abilities]` or `[spells]`: what sets it off, what it costs, whom it reaches and what it does."""

    tags: Words = ()
    when: When | None = None
    """Without one, it is declared on its owner's turn."""
    also: Annotated[tuple[When, ...], Meta(max_length=5)] = ()
    """Other moments that set it off, with the same `if` and the same uses."""
    automatic: bool = False
    only_if: Filter | None = field(default=None, name="if")
    pay: Payment = {}
    rank: Annotated[int, Meta(ge=0, le=100)] = 1
    per_rank: PerRank | None = None
    uses: Uses | None = None
    recharge: Annotated[int, Meta(ge=2, le=6)] | None = None
    """Once spent, it comes back on this or more, on a d6 rolled as its owner's turn starts."""
    range: Feet = USUAL_RANGE
    targets: Annotated[int, Meta(ge=1, le=20)] = 1
    repeated: bool = False
    """Whether one creature can be several of its targets."""
    area: Feet | Area | None = None
    """A bare number is the radius of a burst."""
    affects: CreatureFilter | None = None
    effects: Effects = ()

    @property
    def moments(self) -> tuple[When, ...]:
        return (self.when, *self.also) if self.when else ()

    @property
    def asked(self) -> bool:
        """Whether a prompt offers it, so that it has a standing order (G26)."""
        return self.when is not None and not self.automatic

    @property
    def highest_rank(self) -> int:
        return max(self.rank, self.per_rank.most) if self.per_rank else self.rank

    def expanded(self) -> "Ability":
        """The same ability in the shared keys alone. A system with shorthand of its own spells that out here."""
        return self


class ConditionModifier(Value, kw_only=True):
    """What a condition does to one kind of roll or score."""

    on: Word
    amount: Amount = 0
    luck: WrittenLuck | None = None
    scale: Scale | None = None
    only_if: Filter | None = field(default=None, name="if")

    def __post_init__(self) -> None:
        check_amounts(self.amount)


class Aura(Value, kw_only=True):
    """A condition that those near its bearer bear."""

    size: Feet
    condition: Word
    affects: CreatureFilter | None = None


class ConditionDefinition(Definition, kw_only=True):
    """An entry of `[conditions]`: what holds of whoever bears it."""

    tags: Words = ()
    modifiers: Annotated[tuple[ConditionModifier, ...], Meta(max_length=20)] = ()
    forbids: Words = ()
    """`acting`, `reacting`, `moving`, `provoking`, `sustaining`, `holding`, being `targeted`, `targeting_source`, or
    the declarations that have a tag."""
    immune: Words = ()
    """Conditions, by id or by tag, and types of damage."""
    includes: Words = ()
    grants: Words = ()
    """Abilities and spells."""
    aura: Aura | None = None
    light: Feet = 0
    """How far its bearer shines (G43)."""
    dark_sight: Feet = 0
    """How far its bearer sees in the dark (G28)."""
    stacks: Annotated[int, Meta(ge=1, le=100)] = 1
    secret: bool = False


class OwnGauge(Value):
    """A gauge that a sheet defines, such as a boss's points for acting between turns."""

    most: Count
    refills: Literal["turn_start", "round_start", "encounter", "rest", "day", "never"] = "rest"
