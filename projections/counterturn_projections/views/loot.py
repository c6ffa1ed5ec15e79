"""Builds the view's chests, and for the GM its notes on rooms and those who are off the map."""

from msgspec import UNSET

from counterturn_domain.engine.dungeon.reinforcements import name_of, parties_of
from counterturn_domain.engine.model.dungeon.chests import Chest
from counterturn_domain.engine.model.loot import in_chest
from counterturn_domain.engine.model.state import Absentee, Encounter
from counterturn_projections.json_values import json_value
from counterturn_projections.views.tiles import shown_tile
from counterturn_projections.wire.loot import AbsentView, ChestView, RoomView


def chest_views(seen: Encounter, *, gm: bool) -> tuple[ChestView, ...]:
    return tuple(_chest_view(seen, chest, gm=gm) for chest in seen.dungeon.chests)


def _chest_view(seen: Encounter, chest: Chest, *, gm: bool) -> ChestView:
    at, holds = shown_tile(seen, chest.at), in_chest(chest).names(seen)
    terms = json_value(chest) if gm and at is not UNSET else None
    return ChestView(chest.title, at, chest.is_open, chest.locked, chest.pile, holds, terms)


def room_views(seen: Encounter) -> tuple[RoomView, ...]:
    return tuple(RoomView(room.at, room.name, room.notes, room.entered) for room in seen.dungeon.rooms)


def absent_views(seen: Encounter) -> tuple[AbsentView, ...]:
    return tuple(_absent_view(seen, members) for members in parties_of(seen))


def _absent_view(state: Encounter, members: list[Absentee]) -> AbsentView:
    first = members[0]
    when = f"in round {first.round}" if first.round else "fled" if first.fled else "at your call"
    tiles = tuple(dict.fromkeys(at for it in members if (at := shown_tile(state, it.one.at)) is not UNSET))
    return AbsentView(name_of(state, members), tuple(it.one.id for it in members), tiles, when, first.fled)
