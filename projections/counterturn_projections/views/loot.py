"""Builds the view's chests, and for the GM its notes on rooms and those who are off the map."""

from counterturn_domain.engine.dungeon.reinforcements import name_of, parties_of
from counterturn_domain.engine.model.loot import in_chest
from counterturn_domain.engine.model.state import Absentee, Encounter
from counterturn_projections.json_values import json_value
from counterturn_projections.wire.loot import AbsentView, ChestView, RoomView


def chest_views(seen: Encounter, *, gm: bool) -> tuple[ChestView, ...]:
    return tuple(
        ChestView(
            it.at, it.title, it.is_open, it.locked, it.pile, in_chest(it).names(seen), json_value(it) if gm else None
        )
        for it in seen.dungeon.chests
    )


def room_views(seen: Encounter) -> tuple[RoomView, ...]:
    return tuple(RoomView(room.at, room.name, room.notes, room.entered) for room in seen.dungeon.rooms)


def absent_views(seen: Encounter) -> tuple[AbsentView, ...]:
    return tuple(_absent_view(seen, members) for members in parties_of(seen))


def _absent_view(state: Encounter, members: list[Absentee]) -> AbsentView:
    first = members[0]
    when = f"in round {first.round}" if first.round else "fled" if first.fled else "at your call"
    tiles = tuple(dict.fromkeys(it.one.at for it in members)) if state.has_map else ()
    return AbsentView(name_of(state, members), tuple(it.one.id for it in members), tiles, when, first.fled)
