"""Works out which foes wait together, where their sheets do not say (G39)."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.grid.geometry import Tile

ROOM_STEPS = 6
ROOM_FEET = 60
"""With the doors shut, foes share a room if they are so few steps apart, or have a clear line of so many feet."""
NEAR_STEPS = 12
NEAR_STEPS_WITHOUT_DOORS = 30
"""How far the party's own room reaches. A map without doors is more likely to be one place."""


def groups_of(state: Encounter, foes: Sequence[Combatant]) -> dict[str, list[Combatant]]:
    """The foes by their group's id. A room's group is known by its first member, in a way that no sheet could name."""
    groups: dict[str, list[Combatant]] = {}
    for one in foes:
        if one.sheet.group:
            groups.setdefault(one.sheet.group, []).append(one)
    rooms = _by_room(state, [one for one in foes if not one.sheet.group])
    return groups | {f"with {room[0].id}": room for room in rooms}


def _by_room(state: Encounter, foes: list[Combatant]) -> list[list[Combatant]]:
    if not foes:
        return []
    shut = replace(state, board=replace(state.board, closed=tuple(door.at for door in state.board.plan.doors)))
    rooms = []
    while foes:
        room, foes = foes[:1], foes[1:]
        for one in room:  # It grows meanwhile.
            near, space = _within_steps(shut, [one.at], ROOM_STEPS), shut.space
            allies = (it for it in foes if it.side == one.side)
            beside = {it.id for it in allies if it.at in near or space.within(one, it, ROOM_FEET)}
            room += [it for it in foes if it.id in beside]
            foes = [it for it in foes if it.id not in beside]
        rooms.append(room)
    return rooms


def room_of_the_party(state: Encounter) -> set[Tile]:
    """The tiles that the party could soon walk to, with the doors as they stand."""
    starts = [one.at for one in state.fighters.values() if one.side == PARTY]
    return _within_steps(state, starts, NEAR_STEPS if state.board.plan.doors else NEAR_STEPS_WITHOUT_DOORS)


def _within_steps(state: Encounter, starts: Iterable[Tile], steps: int) -> set[Tile]:
    space, reached = state.space, set(starts)
    edge = set(reached)
    for _ in range(steps):
        edge = {tile for here in edge for tile in space.steps_from(here)} - reached
        reached |= edge
    return reached
