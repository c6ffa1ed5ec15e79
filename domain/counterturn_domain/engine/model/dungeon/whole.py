"""All of a dungeon's parts together."""

from typing import Annotated

from msgspec import Meta

from counterturn_domain.engine.model.dungeon.chests import Chest
from counterturn_domain.engine.model.dungeon.doors import DoorDetails
from counterturn_domain.engine.model.dungeon.groups import Group
from counterturn_domain.engine.model.dungeon.lights import MOST_DARK_AREAS, MOST_LIGHTS, Light
from counterturn_domain.engine.model.dungeon.rooms import Room
from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.grid.tile_sets import Rectangle
from counterturn_domain.values import Value


class Dungeon(Value, kw_only=True):
    """What an encounter has on its map, besides walls and creatures. Each field is a top-level key of its file."""

    fog: bool = False
    """Whether a side with players knows only what it has seen."""
    dark: bool = False
    """Whether only what is lit can be seen."""
    darkness: Annotated[tuple[Rectangle, ...], Meta(max_length=MOST_DARK_AREAS)] = ()
    """The parts of a lit map that are dark."""
    lights: Annotated[tuple[Light, ...], Meta(max_length=MOST_LIGHTS)] = ()
    doors: Annotated[tuple[DoorDetails, ...], Meta(max_length=2_000)] = ()
    traps: Annotated[tuple[Trap, ...], Meta(max_length=200)] = ()
    chests: Annotated[tuple[Chest, ...], Meta(max_length=200)] = ()
    rooms: Annotated[tuple[Room, ...], Meta(max_length=200)] = ()
    groups: Annotated[tuple[Group, ...], Meta(max_length=200)] = ()
