"""The things that the map editor places: their types, the traps that it has ready, and those that go with a map."""

from collections.abc import Iterator
from functools import cache
from typing import get_args

import msgspec
from msgspec import inspect
from msgspec.structs import replace

from counterturn_domain.engine.model.dungeon.doors import DoorDetails
from counterturn_domain.engine.model.dungeon.traps import Trap, TrapKind
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.engine.system import System
from counterturn_domain.engine.traps.ready_made import completed, effects_of
from counterturn_projections.wire.preparing import Definitions, Preparation, Raw
from counterturn_server.importers.setups import read
from counterturn_server.preparing.drafts import system_named, usable_content

_OF_THE_MAP = ("dark", "darkness", "lights", "doors", "rooms")
"""These mean the same under any rules."""


@cache
def shapes_of_things() -> dict[str, inspect.StructType]:
    """The type of the entries in each of a dungeon's lists."""
    whole = inspect.type_info(Dungeon)
    assert isinstance(whole, inspect.StructType)
    lists = {it.encode_name: it.type.item_type for it in whole.fields if isinstance(it.type, inspect.VarTupleType)}
    return {part: shape for part, shape in lists.items() if isinstance(shape, inspect.StructType)}


def ready_traps(system: System) -> tuple[Raw, ...]:
    written = (
        msgspec.to_builtins(replace(trap, id=None, name=trap.name.capitalize())) for trap in _ready_traps(system)
    )
    return tuple({key: value for key, value in raw.items() if key != "tiles"} for raw in written)


def _ready_traps(system: System) -> Iterator[Trap]:
    for kind in get_args(TrapKind):
        trap = completed(system, Trap(kind=kind, tiles=()), ())
        # Its kind would bring back whatever the GM takes off it, so that stays only where it still does something.
        plain = replace(trap, kind=None)
        yield plain if effects_of(plain) == effects_of(trap) else trap
    yield completed(system, Trap(name="Own trap", tiles=(), damage="1d6"), ())
    yield completed(system, Trap(name="Stop", tiles=(), tell="Somebody has come this far."), ())


def kept_with_a_map(draft: Preparation) -> tuple[Raw, Definitions]:
    """The part of a draft's dungeon that the library keeps with its map, and the doors' keys as plain items."""
    dungeon = {key: value for key, value in draft.dungeon.items() if key in _OF_THE_MAP}
    doors = read(system_named(draft.rules), dungeon.get("doors", []), list[DoorDetails], "the doors")
    items = usable_content(draft).items
    keys = {door.key: items[door.key] for door in doors if door.key and door.key in items}
    return dungeon, {"items": {str(id): {"name": key.name, "text": key.text} for id, key in keys.items()}}
