"""What can be wrong with chests and with notes on rooms, in words for the GM."""

from collections.abc import Iterable, Iterator

from counterturn_domain.engine.model.content import Content
from counterturn_domain.engine.model.dungeon.chests import Chest
from counterturn_domain.engine.model.dungeon.whole import Dungeon
from counterturn_domain.error_messages import quoted, suggestion
from counterturn_domain.grid.floor_plan import FloorPlan
from counterturn_domain.grid.geometry import Tile


def chest_and_room_faults(content: Content, plan: FloorPlan, dungeon: Dungeon) -> Iterator[str]:
    yield from _misplaced(plan, "chest", (chest.at for chest in dungeon.chests))
    yield from _misplaced(plan, "room's note", (room.at for room in dungeon.rooms))
    for chest in dungeon.chests:
        yield from (f"the chest at {list(chest.at)} {fault}" for fault in _faults(content, chest))


def _misplaced(plan: FloorPlan, what: str, tiles: Iterable[Tile]) -> Iterator[str]:
    taken = set[Tile]()
    for at in tiles:
        door = plan.doors_by_tile.get(at)
        if not plan.holds(at) or at in plan.solid_tiles or (door and door.span is None):
            yield f"the {what} at {list(at)} is off the map, or in a wall or a doorway"
        if at in taken:
            yield f"there is more than one {what} at {list(at)}; make one of them"
        taken.add(at)


def _faults(content: Content, chest: Chest) -> Iterator[str]:
    for what in chest.gear:
        if content.kind_of(what) is None:
            near = suggestion(what, [key for _, definitions in content.sections() for key in definitions])
            yield f"holds {quoted(what)}, which is no weapon, armor or item{near or '; free text goes under `loot`'}"
    for text in chest.loot:
        if not text.strip():
            yield "holds a piece of loot with no words"
        elif "_" in text and content.kind_of(text):
            yield f"has {quoted(text)} as free text, where it could not be used; list it under `gear`"
    if chest.key and chest.key not in content.items:
        yield f"has the key {quoted(chest.key)}, which is no item{suggestion(chest.key, content.items)}"
    if chest.locked and (chest.open or chest.pile):
        yield "cannot be both open and locked"
