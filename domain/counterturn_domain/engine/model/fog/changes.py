"""The difference between two memories of the things on a map, so that the log need not repeat the rest (G36)."""

from collections.abc import Callable, Hashable, Iterable
from operator import attrgetter
from typing import TypeVar

from msgspec.structs import astuple

from counterturn_domain.engine.model.fog.secrets import in_order
from counterturn_domain.engine.model.state import Things

Thing = TypeVar("Thing")

_ID, _TILE = attrgetter("id"), attrgetter("at")
_KEYS = _ID, _ID, _TILE, _ID, _ID, _TILE
"""What tells one thing from another, for each field of `Things`."""


def differences(old: Things, new: Things) -> tuple[Things, Things]:
    """The things that are new or different, and those that are gone."""
    noticed, forgotten = zip(*map(_differences, astuple(old), astuple(new), _KEYS), strict=True)
    return Things(*noticed), Things(*forgotten)


def _differences(
    old: tuple[Thing, ...], new: tuple[Thing, ...], key: Callable[[Thing], Hashable]
) -> tuple[tuple[Thing, ...], tuple[Thing, ...]]:
    left = {key(one): one for one in old}
    return tuple([one for one in new if left.pop(key(one), None) != one]), tuple(left.values())


def changed(old: Things, noticed: Things, forgotten: Things) -> Things:
    """The things with some new or different and others gone, in the order in which a side lists them."""
    return Things(
        ground=tuple(_merged(old.ground, noticed.ground, forgotten.ground, _ID)),
        zones=tuple(_merged(old.zones, noticed.zones, forgotten.zones, _ID)),
        chests=tuple(sorted(_merged(old.chests, noticed.chests, forgotten.chests, _TILE), key=_TILE)),
        traps=in_order(_merged(old.traps, noticed.traps, forgotten.traps, _ID)),
        fallen=tuple(sorted(_merged(old.fallen, noticed.fallen, forgotten.fallen, _ID), key=_ID)),
        lights=tuple(sorted(_merged(old.lights, noticed.lights, forgotten.lights, _TILE), key=_TILE)),
    )


def _merged(
    old: Iterable[Thing], noticed: Iterable[Thing], forgotten: Iterable[Thing], key: Callable[[Thing], Hashable]
) -> Iterable[Thing]:
    gone = set(map(key, forgotten))
    return {key(one): one for one in (*old, *noticed) if key(one) not in gone}.values()
