"""These types are the view's chests, notes on rooms and reinforcements."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType


class ChestView(Struct, frozen=True, gc=False, omit_defaults=True):
    """A chest or a pile, as the audience sees or remembers it."""

    name: str
    at: tuple[int, int] | UnsetType = UNSET
    """With no map there is one pile, which has none."""
    open: bool = False
    locked: bool = False
    """For a side, only once it has tried the lock."""
    pile: bool = False
    holds: tuple[str, ...] = ()
    """What is in it, in words. A side knows that only of an open one."""
    terms: dict[str, Any] | None = None
    """For the GM alone: its entry of `[[chests]]`, as the ruling `chest` takes it."""


class RoomView(Struct, frozen=True, gc=False, omit_defaults=True):
    """An entry of `[[rooms]]`, as the ruling `room` takes it."""

    at: tuple[int, int]
    name: str = ""
    notes: str = ""
    entered: bool = False


class AbsentView(Struct, frozen=True, gc=False, omit_defaults=True):
    """These combatants are off the map together. The ruling `reinforce {members}` calls them in."""

    name: str
    members: tuple[str, ...]
    tiles: tuple[tuple[int, int], ...]
    when: str
    """When they come, in words."""
    fled: bool = False
