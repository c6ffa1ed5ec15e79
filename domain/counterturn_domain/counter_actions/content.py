"""What a `counter-actions` encounter file defines."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal

from msgspec import Meta

from counterturn_domain import dice
from counterturn_domain.counter_actions.columns import COLUMNS
from counterturn_domain.counter_actions.power import Power
from counterturn_domain.counter_actions.sentences import SENTENCES
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.accessors import accessors
from counterturn_domain.engine.model.content import GearKind
from counterturn_domain.engine.model.definitions import Definition, Gear
from counterturn_domain.engine.model.state import Combatant, Encounter, Item
from counterturn_domain.values import Count, Number, Word, Words

Loading = Literal["arrow", "sling", "pistol_crossbow", "crossbow", "chamber", "ram_rod"]
ArmorKind = Literal["hauberk", "banded", "brigandine", "cuirass", "chain_mail", "scale", "lamellar", "full_plate"]
Mastery = Literal["handle_poison", "counter", "energetically_ready"]
Limb = Literal[
    "right_fist", "left_fist", "right_foot", "left_foot", "right_knee", "left_knee", "right_elbow", "left_elbow", "head"
]


class Weapon(common.Weapon, kw_only=True):
    """An entry of `[weapons]`."""

    hands: Literal[1, 2] = 1
    skill: Word | None = None
    loading: Loading | None = None
    capacity: Annotated[int, Meta(ge=1, le=1_000)] = 1
    thrown: bool = False
    powered: bool = False
    power_source: Literal["small", "medium", "large"] = "small"
    charges: Count = 3
    burst_damage: str | None = None

    def __post_init__(self) -> None:
        dice.check(self.damage, self.burst_damage)

    @property
    def ranged(self) -> bool:
        return self.thrown or self.loading is not None

    @property
    def used_with(self) -> str:
        if self.skill or self.hands == 1:
            return self.skill or "one_handed"
        if self.loading in ("chamber", "ram_rod"):
            return "gun"
        return "archery" if self.loading in ("arrow", "crossbow", "pistol_crossbow") else "two_handed"

    @property
    def fills_both_hands(self) -> bool:
        return self.hands == 2

    @property
    def full(self) -> dict[str, int]:
        return ({"loaded": self.capacity} if self.loading else {}) | ({"charges": self.charges} if self.powered else {})

    @property
    def gauges(self) -> tuple[str, ...]:
        return (*self.full, "jammed") if self.powered else tuple(self.full)


class Armor(Gear, kw_only=True):
    """An entry of `[armors]`."""

    kind: ArmorKind
    defense: str = "1d10"
    reduction: Count = 0

    def __post_init__(self) -> None:
        dice.check(self.defense)


class Sheet(common.Sheet, kw_only=True):
    """A `counter-actions` combatant, as an encounter file describes it."""

    example_keys = "speed or skills.swords"
    draws_on = {
        **common.Sheet.draws_on,
        "carries": ("weapons", "armors"),
        "armor": ("armors",),
    }

    actions: Annotated[int, Meta(ge=3, le=5)] = 3
    health: Count = 20
    essence: Count = 10
    skills: dict[Word, Number] = {}
    instincts: dict[Word, Number] = {}
    masteries: tuple[Mastery, ...] = ()
    armor: Word | None = None


class HouseRules(common.HouseRules, kw_only=True):
    """The house rules that a `counter-actions` table can set."""

    bends = {
        **common.HouseRules.bends,
        "readied_until": "C30",
        "step_spoils_full_turn": "C5",
        **dict.fromkeys(("engagement", "one_advantage_attack"), "C24"),
        **dict.fromkeys(("general_skills", "novice_tier"), "C36"),
    }

    engagement: bool = True
    general_skills: Words = ("perception",)
    novice_tier: Number = 4
    step_spoils_full_turn: bool = True
    one_advantage_attack: bool = True


class Content(common.Content, kw_only=True):
    """The definitions of a `counter-actions` encounter."""

    sentences = SENTENCES
    columns = COLUMNS

    weapons: Mapping[Word, Weapon] = {}
    armors: Mapping[Word, Armor] = {}
    spells: Mapping[Word, Power] = {}
    abilities: Mapping[Word, Power] = {}
    sheets: Mapping[Word, Sheet] = {}

    def sections(self) -> Iterator[tuple[GearKind, Mapping[str, Definition]]]:
        yield "weapon", self.weapons
        yield "armor", self.armors
        yield "item", self.items


sheet, content, house = accessors(Sheet, Content, HouseRules)


def weapon_of(state: Encounter, item: Item) -> Weapon:
    return content(state).weapons[item.what]


def armor_of(state: Encounter, one: Combatant) -> Armor | None:
    worn = one.held("worn")
    return content(state).armors[worn.what] if worn else None
