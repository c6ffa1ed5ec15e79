"""Builds what a view says of traps, secret doors and keys."""

from msgspec.structs import astuple

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.doors import DoorDetails
from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.grid.geometry import LONGEST_SIDE
from counterturn_domain.grid.strips import strips_of
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_projections.json_values import json_value
from counterturn_projections.wire.traps import DoorNote, TrapView


def trap_views(known: tuple[Trap, ...], gm: bool, whole: bool) -> tuple[TrapView, ...]:
    return tuple(
        TrapView(
            trap.name,
            strips_of(TileSet.of(LONGEST_SIDE, trap.tiles)),
            trap.armed,
            unfound=whole and (trap.only_tells or (bool(trap.hidden) and PARTY not in trap.found_by)),
            terms=json_value(trap) if gm else {},
        )
        for trap in known
    )


def door_notes(doors: tuple[DoorDetails, ...]) -> tuple[DoorNote, ...]:
    return tuple(DoorNote(*astuple(door)) for door in doors)
