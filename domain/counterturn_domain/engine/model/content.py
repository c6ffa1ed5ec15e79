"""What an encounter file defines. Each rule system extends these with keys of its own."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal, Self

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain import dice
from counterturn_domain.engine.model.bodies import BodyKind, BodyPart
from counterturn_domain.engine.model.columns import Columns
from counterturn_domain.engine.model.definitions import Ability, ConditionDefinition, Definition, Gear, OwnGauge
from counterturn_domain.engine.model.dungeon.chests import Coins, Loot
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.model.effects import Heal
from counterturn_domain.engine.model.sentences import Sentences
from counterturn_domain.grid.answers import Answers
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.geometry import NOWHERE, Tile
from counterturn_domain.values import (
    Count,
    Digest,
    Feet,
    IconName,
    Name,
    Number,
    OneOf,
    Text,
    Value,
    Word,
    Words,
    cached_property,
)

PARTY = "party"
MOST_COMBATANTS = 200
RESERVED_IDS = ("gm", "spectator", "anyone", "enemies")

Diagonals = Literal["equal", "alternating"]
GearKind = Literal["weapon", "armor", "item"]


class Weapon(Gear, kw_only=True):
    """An entry of `[weapons]`, with the keys that every system has."""

    damage: str
    range: Feet = 5
    natural: bool = False
    """Whether it is a part of its bearer, as fangs are (G41)."""
    type: Word | None = None
    """That of its damage, such as fire."""
    tags: Words = ()
    """What abilities and modifiers can test its attacks for, such as silver."""

    def __post_init__(self) -> None:
        dice.check(self.damage)

    @property
    def fills_both_hands(self) -> bool:
        return False

    @property
    def full(self) -> dict[str, int]:
        """Its gauges when it is loaded and charged."""
        return {}

    @property
    def gauges(self) -> tuple[str, ...]:
        """Those that the GM can set."""
        return tuple(self.full)


class Supply(Ability, kw_only=True):
    """An entry of `[items]`. Using it can have effects, as an ability has."""

    range: Feet = 5
    heal: str | None = None
    actions: Count | None = None
    medical: bool = False
    poison: str | None = None
    traits: Words = ()
    """The conditions that it gives to whoever has it."""
    light: Feet = 0
    """How far it shines while it is lit (G43)."""

    def __post_init__(self) -> None:
        dice.check(self.heal, self.poison)
        if self.when:
            raise ValueError("an item cannot have a `when`; give it a trait that `grants` such an ability")

    def expanded(self) -> Ability:
        return replace(self, heal=None, effects=(Heal(amount=self.heal), *self.effects)) if self.heal else self


class Sheet(Value, kw_only=True, weakref=True, gc=True):
    """A combatant as an encounter file describes it. What play changes is in `Combatant`."""

    draws_on: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **dict.fromkeys(("main_hand", "off_hand", "carries"), ("weapons",)),
        **dict.fromkeys(("belt", "pack"), ("items",)),
        "spells": ("spells",),
        "abilities": ("abilities",),
        **dict.fromkeys(("traits", "conditions"), ("conditions",)),
    }
    """For each key that holds ids, at any depth, the sections that define them."""
    example_keys: ClassVar[str] = "speed"
    """Shown to a GM who is asked which key to change."""

    id: Word
    name: Name = ""
    side: Word
    at: Tile = NOWHERE
    initiative: Number | None = None
    speed: Feet = 30
    size: Annotated[int, Meta(ge=1, le=4)] = 1
    hidden: bool = False
    conditions: Words = ()
    orders: dict[Word, Word] = {}
    main_hand: Word | None = None
    off_hand: Word | None = None
    carries: Words = ()
    belt: Words = ()
    pack: Words = ()
    notes: Text = ""
    """For the GM's eyes alone."""
    picture: Digest | None = None
    initiative_bonus: Number | None = None
    """Added to the initiative roll in place of what the rules would add."""
    starts_with: dict[Word, Count] = {}
    """The gauges that are not full when it joins, be they its own or those of the weapon in its main hand."""
    stand_in: bool = False
    """Whether it gives up its place to the party of a table that goes on to this encounter."""
    spells: Words = ()
    abilities: Words = ()
    traits: Words = ()
    """The conditions that it always bears, and that other sides do not see."""
    gauges: Annotated[dict[Word, OwnGauge], Meta(max_length=20)] = {}
    body: BodyKind = "person"
    parts: Annotated[Mapping[Word, BodyPart], Meta(max_length=20)] = {}
    """The parts that it has besides those of its `body`, or that differ from them (G41)."""
    group: Word | None = None
    """The group that it waits with, out of the turn order. Without one, it goes by its room (G39)."""
    dark_sight: Feet = 0
    """How far it sees in the dark (G28)."""
    lit: bool = False
    """Whether it joins with a torch burning: the first of its things that has a `light`."""
    coins: Coins = 0
    loot: Loot = ()
    """What it carries that has no definition, such as "a letter sealed in green wax" (G50)."""
    reinforcement: bool = False
    """Whether it is off the map until the GM calls it in (G52)."""
    arrives_in_round: Annotated[int, Meta(ge=1, le=1_000)] | None = None
    """The round in which it comes by itself. That makes it a reinforcement."""
    icon: IconName = ""
    """What all who see it are shown, unless it has a picture."""

    @property
    def immunities(self) -> tuple[str, ...]:
        """The conditions, by id or by tag, that keys of the system's own make it immune to."""
        return ()


class HouseRules(Value, kw_only=True, weakref=True, gc=True):
    """The settings by which a table changes the rules."""

    bends: ClassVar[Mapping[str, str]] = {"diagonals": "G1"}
    """The rule that each one changes."""

    diagonals: Diagonals = "equal"
    readied_until: Literal["next_turn", "round_end"] = "next_turn"
    entered_dice: bool = False


class Content(Value, kw_only=True, dict=True, weakref=True, gc=True):
    """The things that an encounter defines, and the words that its rule system has for its own things."""

    sentences: ClassVar[Sentences] = Sentences()
    columns: ClassVar[Columns] = Columns()

    weapons: Mapping[Word, Weapon] = {}
    items: Mapping[Word, Supply] = {}
    spells: Mapping[Word, Ability] = {}
    abilities: Mapping[Word, Ability] = {}
    conditions: Mapping[Word, ConditionDefinition] = {}
    sheets: Mapping[Word, Sheet] = {}
    """Templates, whose `id` and `at` mean nothing."""

    @cached_property
    def answers(self) -> Answers:
        """What has been worked out from the definitions alone."""
        return Answers()

    @cached_property
    def encounter_answers(self) -> Answers:
        """What has been worked out about the encounter that has these definitions."""
        return Answers(grows=False)

    def for_another_encounter(self) -> Self:
        """An equal value that shares all but `encounter_answers`, and keeps this one in use."""
        copy = replace(self)
        copy.__dict__.update(answers=self.answers, original=self)
        return copy

    def sections(self) -> Iterator[tuple[GearKind, Mapping[str, Definition]]]:
        """All that can be carried, by kind."""
        yield "weapon", self.weapons
        yield "item", self.items

    def kind_of(self, what: str) -> GearKind | None:
        return next((kind for kind, definitions in self.sections() if what in definitions), None)

    def name_of(self, kind: GearKind, what: str) -> str:
        return (self.weapons if kind == "weapon" else dict(self.sections())[kind])[what].name


class Setup(Value):
    """All that an encounter starts from."""

    title: str
    rules: str
    board: Board
    house_rules: OneOf[HouseRules]
    content: OneOf[Content]
    combatants: tuple[OneOf[Sheet], ...]
    private: tuple[str, ...] = ()
    """The definitions that the starter set lacks, as `weapons.boathook`. A side knows only those that it uses."""
    dungeon: Dungeon = Dungeon()
