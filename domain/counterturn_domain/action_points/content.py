"""What an `action-points` encounter file defines."""

from collections import Counter
from collections.abc import Mapping
from typing import Annotated, Literal, get_args

from msgspec import Meta, field

from counterturn_domain.action_points.columns import COLUMNS
from counterturn_domain.action_points.sentences import SENTENCES
from counterturn_domain.engine.model import bodies, definitions
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.accessors import accessors
from counterturn_domain.engine.model.definitions import Definition
from counterturn_domain.values import Count, Number, Value, Word, Words

Part = Literal["torso", "head", "right_arm", "left_arm", "right_leg", "left_leg"]
PARTS: tuple[Part, ...] = get_args(Part)
AnyPart = Literal[
    "torso", "head", "right_arm", "left_arm", "right_leg", "left_leg",
    "right_foreleg", "left_foreleg", "right_hind_leg", "left_hind_leg",
    "right_wing", "left_wing", "talons", "tail", "front_legs", "middle_legs", "hind_legs",
]  # fmt: skip
"""The parts of every `body`."""
USUAL_HP: dict[Part, int] = dict.fromkeys(PARTS, 15) | {"head": 10, "torso": 30}

WeaponKind = Literal["light", "one_handed", "two_handed", "bow", "machine", "thrown"]
Stat = Literal["str", "dex"]
Effect = Literal["shove", "trip", "disarm", "grapple", "escape"]


class Weapon(common.Weapon, kw_only=True):
    """An entry of `[weapons]`."""

    kind: WeaponKind
    stat: Stat = "str"
    skill: Word | None = None
    bonus: Number = 0
    ap: Count = 10
    parry: Number | None = None
    capacity: Annotated[int, Meta(ge=1, le=1_000)] = 1
    reload_ap: Count = 10

    @property
    def ranged(self) -> bool:
        return self.kind in ("bow", "machine", "thrown")

    @property
    def fills_both_hands(self) -> bool:
        return self.kind in ("two_handed", "bow", "machine")

    @property
    def suits_off_hand(self) -> bool:
        return self.kind in ("light", "one_handed")

    @property
    def full(self) -> dict[str, int]:
        return {"loaded": self.capacity} if self.kind == "machine" else {}


FIST = Weapon(name="fist", kind="light", damage="1d4", skill="unarmed")


class Ability(definitions.Ability, kw_only=True):
    """An entry of `[abilities]`: one with no `effects` is a part that a special move can have (A26)."""

    cost: Number = 0
    skill: Word | None = None
    level: Count = 0
    to_hit: Number = 0
    damage: Number = 0
    ignore_armor: bool = False
    needs_off_hand: bool = False
    condition: Word | None = None


class Maneuver(Definition, kw_only=True):
    """A built-in maneuver, or a variant from `[maneuvers]` (A29)."""

    effect: Effect
    ap: Count = 10
    needs: Word | None = None


BUILT_IN_MANEUVERS = {effect: Maneuver(name=effect, effect=effect) for effect in get_args(Effect)}


class SpecialMove(Value):
    """A sheet's own combination of abilities (A26)."""

    abilities: Words = ()
    extra_uses: Count = 0


class BodyPart(bodies.BodyPart, kw_only=True):
    """An entry of a sheet's `parts`."""

    hp: Count | None = None
    armor: Count | None = None


class Sheet(common.Sheet, kw_only=True):
    """An `action-points` combatant, as an encounter file describes it."""

    example_keys = "speed or skills.swords"

    level: Count = 1
    strength: Number = field(default=0, name="str")
    dexterity: Number = field(default=0, name="dex")
    endurance: Number = field(default=0, name="end")
    str_bonus: Number | None = None
    dex_bonus: Number | None = None
    skills: dict[Word, Number] = {}
    bonus_ap: Number = 0
    parry_bonus: Number = 0
    dodge: Number | None = None
    hp: dict[AnyPart, Count] = {}
    armor: dict[AnyPart, Count] = {}
    parts: Annotated[Mapping[Word, BodyPart], Meta(max_length=20)] = {}
    special_moves: dict[Word, SpecialMove] = {}
    move_slots: Count | None = None

    def bonus(self, stat: Stat) -> int:
        given, plain = (self.str_bonus, self.strength) if stat == "str" else (self.dex_bonus, self.dexterity)
        return plain if given is None else given

    def skill(self, name: str | None) -> int:
        return self.skills.get(name or "", 0)


class PainRow(Value, kw_only=True):
    """One row of a table's own rule for pain: from this much `damage`, and from this END up, so much `pain` (A25)."""

    damage: Count
    end: Number = 0
    part: Word | None = None
    pain: Count

    @property
    def place(self) -> str:
        """Its `part` as an id, however it was typed. It is empty in a row for any part."""
        return "_".join((self.part or "").lower().split())


class HouseRules(common.HouseRules, kw_only=True):
    """The house rules that an `action-points` table can set."""

    bends = {
        **common.HouseRules.bends,
        "readied_until": "C30",
        **dict.fromkeys(("pain", "pain_base", "pain_weights"), "A24"),
        "pain_table": "A25",
        "head_knocks_out": "A23",
        "ap_refill": "A2",
        "undefended_score": "A11",
        "readied_actions": "A30",
    }

    ap_refill: Literal["turn", "round"] = "turn"
    undefended_score: Number = 0
    pain: Literal["worst", "sum"] = "worst"
    pain_base: Number = 3
    pain_weights: dict[Part, Count] = field(default_factory=lambda: {"head": 2})
    """A part that is left out weighs 1."""
    readied_actions: bool = False
    pain_table: Annotated[tuple[PainRow, ...], Meta(max_length=500)] = ()
    """If it has rows, it takes the place of the formula."""
    head_knocks_out: bool = True

    def __post_init__(self) -> None:
        rows = Counter((row.damage, row.end, row.place) for row in self.pain_table)
        for (damage, end, part), count in rows.items():
            if count > 1:
                where = f" in the {part.replace('_', ' ')}" if part else ""
                raise ValueError(f"the pain table has {count} rows for {damage} damage{where} at END {end}")


class Content(common.Content, kw_only=True):
    """The definitions of an `action-points` encounter."""

    sentences = SENTENCES
    columns = COLUMNS

    weapons: Mapping[Word, Weapon] = {}
    abilities: Mapping[Word, Ability] = {}
    maneuvers: Mapping[Word, Maneuver] = {}
    sheets: Mapping[Word, Sheet] = {}


sheet, content, house = accessors(Sheet, Content, HouseRules)
