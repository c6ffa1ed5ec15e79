"""The parts of a monster's JSON that are read. Any other key is ignored."""

from typing import Annotated

from msgspec import Meta, Struct

from counterturn_domain.srd5.content import SCORES, Few, Level, Score, ScoreName
from counterturn_domain.values import Count, Name, Number, Word

LONGEST_TEXT = 10_000
Phrases = Annotated[tuple[Annotated[str, Meta(max_length=200)], ...], Meta(max_length=30)]


class Named(Struct, frozen=True):
    """A reference to another record, such as a condition."""

    index: Word


class Usage(Struct, frozen=True):
    """How often an entry or a spell can be used."""

    type: Word
    times: Annotated[int, Meta(ge=1, le=20)] | None = None
    min_value: Annotated[int, Meta(ge=2, le=6)] | None = None
    dice: Word = "1d6"
    rest_types: Phrases = ("short", "long")


class KnownSpell(Struct, frozen=True):
    """One spell on a monster's list."""

    name: Name
    level: Annotated[int, Meta(ge=0, le=9)] = 0
    usage: Usage | None = None
    notes: str = ""


class Spellcasting(Struct, frozen=True):
    """The numbers and the spells of a trait that casts."""

    ability: Named
    spells: Annotated[tuple[KnownSpell, ...], Meta(max_length=50)] = ()
    level: Level | None = None
    dc: Count | None = None
    modifier: Number | None = None
    slots: dict[Annotated[int, Meta(ge=1, le=9)], Few] = {}


class Entry(Struct, frozen=True):
    """An action, a trait, a reaction or a legendary action. Its prose is read, since its other keys have gaps."""

    name: Annotated[str, Meta(min_length=1, max_length=100)]
    desc: Annotated[str, Meta(max_length=LONGEST_TEXT)] = ""
    usage: Usage | None = None
    spellcasting: Spellcasting | None = None


Entries = Annotated[tuple[Entry, ...], Meta(max_length=20)]


class ArmorClass(Struct, frozen=True):
    """One of a monster's armor classes. The first is the usual one."""

    value: Count
    type: Word = "natural"
    condition: Named | None = None
    spell: Named | None = None
    armor: tuple[Named, ...] = ()


class Proficiency(Struct, frozen=True):
    """The whole bonus of one save or skill."""

    value: Number
    proficiency: Named


class Record(Struct, frozen=True):
    """One monster, or one form of a monster that has several."""

    index: Word
    name: Annotated[str, Meta(min_length=1, max_length=100)]
    armor_class: Count | Annotated[tuple[ArmorClass, ...], Meta(min_length=1, max_length=10)]
    hit_points: Annotated[int, Meta(ge=1, le=10_000)]
    size: Word = "Medium"
    type: Word | None = None
    subtype: Word | None = None
    hit_dice: Word | None = None
    speed: Annotated[dict[Word, Word | Count | bool], Meta(max_length=10)] = {}
    senses: Annotated[dict[Word, Name | Count], Meta(max_length=10)] = {}
    strength: Score = 10
    dexterity: Score = 10
    constitution: Score = 10
    intelligence: Score = 10
    wisdom: Score = 10
    charisma: Score = 10
    proficiency_bonus: Few | None = None
    proficiencies: Annotated[tuple[Proficiency, ...], Meta(max_length=30)] = ()
    damage_resistances: Phrases = ()
    damage_immunities: Phrases = ()
    damage_vulnerabilities: Phrases = ()
    condition_immunities: Annotated[tuple[Named, ...], Meta(max_length=30)] = ()
    forms: tuple[Named, ...] = ()
    special_abilities: Entries = ()
    actions: Entries = ()
    reactions: Entries = ()
    legendary_actions: Entries = ()


def score_named(word: str) -> ScoreName | None:
    """The score that a word such as `dex` or "dexterity" stands for."""
    return next((score for score in SCORES if score == word[:3]), None)
