"""These types are the parts of a view that tell of traps, secret doors and keys."""

from typing import Any

from msgspec import Struct


class TrapView(Struct, frozen=True, gc=False, omit_defaults=True):
    """A trap or a hazard that the audience knows of. The GM knows of all, and of the tiles that only stop a mover."""

    name: str
    strips: tuple[tuple[int, int, int], ...]
    armed: bool = True
    unfound: bool = False
    """For the GM alone: the party does not know of it."""
    terms: dict[str, Any] = {}
    """For the GM alone: all of it as in a file, with its `id`, which the ruling `trap` takes back."""


class DoorNote(Struct, frozen=True, gc=False, omit_defaults=True):
    """What the GM alone is told of a door that is secret, or has a key."""

    at: tuple[int, int]
    secret: bool = False
    find: int | None = None
    key: str | None = None
    found_by: tuple[str, ...] = ()
