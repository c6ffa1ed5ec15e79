"""The bodies that a creature can have, and what each part of one is for (G41)."""

from collections.abc import Mapping
from typing import Literal

from counterturn_domain.values import Value

BodyKind = Literal["person", "four_legged", "winged", "serpent", "many_legged", "shapeless"]
Role = Literal["vital", "head", "main_hand", "off_hand", "leg", "other"]


class BodyPart(Value):
    """An entry of a sheet's `parts`. A system that tracks each part's health adds keys of its own."""

    role: Literal["usual", Role] = "usual"
    """The usual one is that which it has in the sheet's `body`, or else `other`."""


BODIES: Mapping[BodyKind, Mapping[str, Role]] = {
    "four_legged": {
        "head": "head",
        **dict.fromkeys(("right_foreleg", "left_foreleg", "right_hind_leg", "left_hind_leg"), "leg"),
    },
    "winged": {"head": "head", "right_wing": "leg", "left_wing": "leg", "talons": "other"},
    "serpent": {"head": "head", "tail": "leg"},
    "many_legged": {"head": "head", "front_legs": "leg", "middle_legs": "leg", "hind_legs": "leg"},
    "shapeless": {},
}
"""The parts of each body besides its trunk. A person's are left to each system, which has its own words for them."""


def roles_of(usual: Mapping[str, Role], own: Mapping[str, BodyPart]) -> Mapping[str, Role]:
    """The role of each part of a body that has the `usual` parts, and a sheet's `own` as well."""
    given = {name: usual.get(name, "other") if part.role == "usual" else part.role for name, part in own.items()}
    return {**usual, **given}
