"""Which parts a creature has, and how much health and armor each of them has (A23, G41)."""

from collections.abc import Mapping

from msgspec.structs import replace

from counterturn_domain.action_points.content import PARTS, USUAL_HP, AnyPart, Part, Sheet
from counterturn_domain.engine.forms import FormField, choice, humanize
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.bodies import BODIES, Role, roles_of
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.rulebook import G41
from counterturn_domain.engine.scene import Scene

_PERSON: Mapping[str, Role] = dict(zip(PARTS, ("vital", "head", "main_hand", "off_hand", "leg", "leg"), strict=True))
_BODIES: Mapping[str, Mapping[str, Role]] = {
    "person": _PERSON,
    **{kind: {"torso": "vital", **parts} for kind, parts in BODIES.items()},
}
_SAME_LIMB: Mapping[str, str] = {
    "right_foreleg": "right_arm",
    "left_foreleg": "left_arm",
    "right_hind_leg": "right_leg",
    "left_hind_leg": "left_leg",
}
"""The limbs of a person that those of a four-legged body answer to."""
_SAME_ROLE: Mapping[Role, Part] = {"vital": "torso", "head": "head", "main_hand": "right_arm", "off_hand": "left_arm"}
_LIMB_HP = USUAL_HP["left_leg"]
_PERSONS_PARTS = choice("part", "Part", PARTS)


def roles(stats: common.Sheet) -> Mapping[str, Role]:
    """Each part with its role, the main part first. It serves for another side's sheet too."""
    usual = _BODIES[stats.body]
    if not stats.parts:
        return usual
    has_own_trunk = stats.body == "shapeless" and any(part.role == "vital" for part in stats.parts.values())
    found = roles_of({} if has_own_trunk else usual, stats.parts)
    return dict(sorted(found.items(), key=lambda part: part[1] != "vital"))


def parts_with(stats: common.Sheet, role: Role) -> list[str]:
    return [part for part, its in roles(stats).items() if its == role]


def persons_part(stats: common.Sheet, part: str) -> str | None:
    """The part of a person that this one answers to, if any does."""
    if part in _PERSON:
        return part
    return _SAME_LIMB.get(part) or _SAME_ROLE.get(roles(stats).get(part, "other"))


def part_named(stats: common.Sheet, name: str) -> str | None:
    """The part with this name, or else the first that answers to it, as a foreleg and an arm do to each other."""
    parts, like = roles(stats), _SAME_LIMB.get(name, name)
    return name if name in parts else next((part for part in parts if persons_part(stats, part) == like), None)


def part_or_main(stats: common.Sheet, name: str | None) -> str:
    """The same as `part_named`, but what names no part of this body goes to the main one."""
    return part_named(stats, name or "") or next(iter(roles(stats)))


def check_part(scene: Scene, target: Combatant, name: str) -> None:
    """Raises `Impossible` if the target has no such part. What was readied goes to the main part instead."""
    if scene.how != "readied" and part_named(target.sheet, name) is None:
        raise G41.rules_out(f"{target.name} has no {humanize(name)}")


def full_hp(stats: Sheet, part: str) -> int:
    own = stats.parts.get(part)
    given = _given(stats, part, stats.hp, own.hp if own else None)
    return _by_name(USUAL_HP).get(persons_part(stats, part) or "", _LIMB_HP) if given is None else given


def armor_on(stats: Sheet, part: str) -> int:
    own = stats.parts.get(part)
    return _given(stats, part, stats.armor, own.armor if own else None) or 0


def _given(stats: Sheet, part: str, table: Mapping[AnyPart, int], own: int | None) -> int | None:
    """A part's number: from the sheet's table for that very limb, or its own, or from the table by its role."""
    numbers = _by_name(table)
    if (exact := numbers.get(part, numbers.get(_SAME_LIMB.get(part, part)))) is not None:
        return exact
    return numbers.get(persons_part(stats, part) or "") if own is None else own


def _by_name(table: Mapping[Part, int] | Mapping[AnyPart, int]) -> Mapping[str, int]:
    return table  # type: ignore[return-value]


def part_field(target: Combatant | None) -> FormField:
    """The field for a part of one target. One who is not known is taken for a person."""
    parts = roles(target.sheet) if target else _PERSON
    return _PERSONS_PARTS if parts is _PERSON else choice("part", "Part", parts)


def part_fields(scene: Scene, reach: int) -> tuple[FormField, ...]:
    """One field for the part to aim at if all the likely targets are built alike, and otherwise one for each."""
    if all(roles(one.sheet) is _PERSON for one in scene.state.fighters.values()):
        return (_PERSONS_PARTS,)
    near = scene.listed(scene.within(scene.targets(), reach)) if scene.how != "readied" else []
    likely = near or [one for one in scene.state.fighters.values() if one.side != scene.me.side]
    fields = {one.id: part_field(one) for one in likely}
    if len(alike := set(fields.values())) == 1:
        return tuple(alike)
    return (
        tuple(replace(field, only_if=("target", who)) for who, field in fields.items()) if near else (_PERSONS_PARTS,)
    )
