"""What an `srd5` encounter file defines."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta

from counterturn_domain import dice
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.accessors import accessors
from counterturn_domain.engine.model.content import GearKind
from counterturn_domain.engine.model.definitions import Definition, Gear
from counterturn_domain.srd5.columns import COLUMNS
from counterturn_domain.srd5.definitions import Feature, Spell
from counterturn_domain.srd5.sentences import SENTENCES
from counterturn_domain.values import Count, Feet, Number, Word, Words

ScoreName = Literal["str", "dex", "con", "int", "wis", "cha"]
SCORES: tuple[ScoreName, ...] = get_args(ScoreName)
Score = Annotated[int, Meta(ge=1, le=30)]
Level = Annotated[int, Meta(ge=1, le=30)]
Few = Annotated[int, Meta(ge=0, le=20)]
Several = Annotated[int, Meta(ge=1, le=20)]

LONGEST_REACH = 30
"""The longest reach, in feet. A weapon with a greater `range` is ranged, even if it has no `long_range`."""


class Weapon(common.Weapon, kw_only=True):
    """An entry of `[weapons]`. Its `range` is a melee weapon's reach, or a ranged weapon's normal range."""

    hands: Literal[1, 2] = 1
    to_hit: Number | None = None
    """The whole bonus to its attacks. With this, `damage` is whole too, and no modifier is added to it."""
    bonus: Number = 0
    """Added to its attacks and to its damage, as for a magic weapon."""
    long_range: Feet = 0
    """How far it is shot or thrown with disadvantage. A weapon that has one, and is not `thrown`, is ranged."""
    thrown: Feet = 0
    """The normal range to which a melee weapon can be thrown."""
    finesse: bool = False
    off_hand: bool = False
    """Whether it is light enough for fighting with two weapons."""
    versatile: str | None = None
    """Its damage while the other hand is empty."""
    loading: bool = False
    """Whether it shoots only once in an action."""

    def __post_init__(self) -> None:
        dice.check(self.damage, self.versatile)

    @property
    def ranged(self) -> bool:
        return not self.thrown and (self.long_range > 0 or self.range > LONGEST_REACH)

    @property
    def fills_both_hands(self) -> bool:
        return self.hands == 2


class Armor(Gear, kw_only=True):
    """An entry of `[armors]`."""

    ac: Count
    most_dex: Count | None = None
    """The most that Dexterity adds: 2 for medium armor. At 0, for heavy armor, it takes nothing away either."""


class Sheet(common.Sheet, kw_only=True):
    """An `srd5` combatant, as an encounter file describes it."""

    example_keys = "ac or skills.stealth"
    draws_on = {**common.Sheet.draws_on, "armor": ("armors",)}

    level: Level = 1
    ac: Count | None = None
    """The whole armor class. Without it, that follows from `armor`, `shield` and Dexterity."""
    hp: Count = 10
    str: Score = 10
    dex: Score = 10
    con: Score = 10
    int: Score = 10
    wis: Score = 10
    cha: Score = 10
    proficiency: Few | None = None
    """Without it, that of its `level`."""
    saves: dict[ScoreName, Number] = {}
    skills: dict[Word, Number] = {}
    """With `saves`, whole bonuses, for those that differ from the modifier."""
    attacks: Several = 1
    """How many one Attack action gives."""
    attack_bonus: Number | None = None
    damage: Word | None = None
    damage_type: Word | None = None
    """With the two above, whole figures in place of those of the weapon in `main_hand`, or of an unarmed strike."""
    extra_damage: Word | None = None
    extra_damage_type: Word | None = None
    """With `extra_damage`, what a hit with that attack deals besides, as in "plus 1d6 fire"."""
    casting: ScoreName | None = None
    spell_dc: Count | None = None
    spell_attack: Number | None = None
    """With `spell_dc`, a whole number in place of what follows from `casting`."""
    caster_level: Level | None = None
    """What its cantrips grow by, if that is not its `level`."""
    innate: dict[Word, Few] = {}
    """The spells that it casts with no slot, each with its uses a day, or 0 for any number."""
    slots: Annotated[tuple[Few, ...], Meta(max_length=9)] = ()
    hit_dice: Word | None = None
    """Such as `3d10`."""
    resistant: Words = ()
    immune: Words = ()
    vulnerable: Words = ()
    legendary_actions: Few = 0
    legendary_resistance: Few = 0
    hero: bool = False
    """Whether it makes death saves, as the party does, where others die at 0 hit points."""
    armor: Word | None = None
    shield: bool = False
    """Whether a shield fills its off hand."""

    def __post_init__(self) -> None:
        dice.check(self.hit_dice, self.damage, self.extra_damage)

    @property
    def immunities(self) -> Words:
        return self.immune


class HouseRules(common.HouseRules, kw_only=True):
    """The house rules that an `srd5` table can set."""

    bends = {**common.HouseRules.bends, "cover_from_map": "S10"}

    cover_from_map: bool = True


class Content(common.Content, kw_only=True):
    """The definitions of an `srd5` encounter."""

    sentences = SENTENCES
    columns = COLUMNS

    weapons: Mapping[Word, Weapon] = {}
    armors: Mapping[Word, Armor] = {}
    spells: Mapping[Word, Spell] = {}
    abilities: Mapping[Word, Feature] = {}
    sheets: Mapping[Word, Sheet] = {}

    def sections(self) -> Iterator[tuple[GearKind, Mapping[str, Definition]]]:
        yield "weapon", self.weapons
        yield "armor", self.armors
        yield "item", self.items


sheet, content, house = accessors(Sheet, Content, HouseRules)


def modifier(stats: Sheet, score: ScoreName) -> int:
    """Half of what a score has above 10, rounded down."""
    scores = (stats.str, stats.dex, stats.con, stats.int, stats.wis, stats.cha)
    return (scores[SCORES.index(score)] - 10) // 2


def proficiency(stats: Sheet) -> int:
    """The sheet's proficiency bonus, or else that of its level."""
    return 2 + (stats.level - 1) // 4 if stats.proficiency is None else stats.proficiency
