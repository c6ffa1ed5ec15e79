"""What an encounter file defines. Each rule system extends these with keys of its own."""

from collections.abc import Iterator, Mapping
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from counterturn_domain import dice
from counterturn_domain.engine.model.columns import Columns
from counterturn_domain.engine.model.sentences import Sentences
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Count, Digest, Feet, Name, Number, OneOf, Text, Value, Word

PARTY = "party"
MOST_COMBATANTS = 200
RESERVED_IDS = ("gm", "spectator", "anyone", "enemies")

Words = Annotated[tuple[Word, ...], Meta(max_length=100)]
Diagonals = Literal["equal", "alternating"]
GearKind = Literal["weapon", "armor", "item"]


class Definition(Value, kw_only=True):
    """Something that an encounter defines once, and that sheets name by id, such as a weapon."""

    name: Name = ""
    variant_of: Word | None = None
    """The id that it had until it met another definition with the same. It serves wherever that id is needed."""


class Weapon(Definition, kw_only=True):
    """An entry of `[weapons]`, with the keys that every system has."""

    damage: str
    range: Feet = 5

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


class Supply(Definition, kw_only=True):
    """An entry of `[items]`."""

    heal: str | None = None
    actions: Count | None = None
    medical: bool = False
    poison: str | None = None

    def __post_init__(self) -> None:
        dice.check(self.heal, self.poison)


class Sheet(Value, kw_only=True, weakref=True, gc=True):
    """A combatant as an encounter file describes it. What play changes is in `Combatant`."""

    draws_on: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **dict.fromkeys(("main_hand", "off_hand", "carries"), ("weapons",)),
        **dict.fromkeys(("belt", "pack"), ("items",)),
    }
    """For each key that holds ids, at any depth, the sections that define them."""
    example_keys: ClassVar[str] = "speed"
    """Shown to a GM who is asked which key to change."""

    id: Word
    name: Name = ""
    side: Word
    at: Tile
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


class HouseRules(Value, kw_only=True, weakref=True, gc=True):
    """The settings by which a table changes the rules."""

    bends: ClassVar[Mapping[str, str]] = {"diagonals": "G1"}
    """The rule that each one changes."""

    diagonals: Diagonals = "equal"
    readied_until: Literal["next_turn", "round_end"] = "next_turn"
    entered_dice: bool = False


class Content(Value, kw_only=True, weakref=True, gc=True):
    """The things that an encounter defines, and the words that its rule system has for its own things."""

    sentences: ClassVar[Sentences] = Sentences()
    columns: ClassVar[Columns] = Columns()

    weapons: Mapping[Word, Weapon] = {}
    items: Mapping[Word, Supply] = {}
    sheets: Mapping[Word, Sheet] = {}
    """Templates, whose `id` and `at` mean nothing."""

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
