"""What a side knows of secret doors, keys and traps (G47, G48)."""

from collections.abc import Callable, Iterable
from operator import attrgetter

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.doors import DoorDetails
from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.engine.model.state import Combatant, Encounter, Item
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.geometry import Tile


def knows_the_secrets(state: Encounter, side: str) -> bool:
    """Whether a side knows every secret door and trap from the start, as one with no player does."""
    return side != PARTY and side not in state.guest_sides


def unfound_doors(state: Encounter, side: str) -> list[DoorDetails]:
    """The secret doors that a side could still find."""
    if knows_the_secrets(state, side):
        return []
    return [door for door in state.dungeon.doors if door.secret and side not in door.found_by]


def carried_key(state: Encounter, one: Combatant, key: str | None) -> Item | None:
    """This key, to a door or to anything else, if a combatant has it anywhere."""
    items = (it for it in one.gear if key and it.kind == "item")
    return next((it for it in items if key in (it.what, state.content.items[it.what].variant_of)), None)


def known_doors(state: Encounter, side: str, board: Board) -> tuple[DoorDetails, ...]:
    """A side's `Dungeon.doors`, which say only where on its `board` the keys that it carries fit."""
    own = [one for one in state.fighters.values() if one.side == side]
    fitting = (
        door for door in state.dungeon.doors if door.key and any(carried_key(state, one, door.key) for one in own)
    )
    return tuple([DoorDetails(door.at, key=door.key) for door in fitting if door.at in board.plan.doors_by_tile])


def is_unfound(state: Encounter, side: str, trap: Trap) -> bool:
    """Whether a trap is one that a side could still find."""
    return bool(trap.hidden) and not (trap.only_tells or side in trap.found_by or knows_the_secrets(state, side))


def traps_on_open_map(state: Encounter, side: str, *, all_found: bool) -> tuple[Trap, ...]:
    """The traps that a side knows of if it is not under fog."""
    known = (trap for trap in state.dungeon.traps if _is_shown(trap, side) or (all_found and not trap.only_tells))
    return in_order(_outside(trap, side, trap.tiles) for trap in known)


def traps_seen(state: Encounter, side: str, old: tuple[Trap, ...], seen: Callable[[Tile], bool]) -> tuple[Trap, ...]:
    """The traps that a side under fog remembers. One that is out of sight stays as it was last seen."""
    remembered = {trap.id: trap for trap in old}
    found = {key: trap for key, trap in remembered.items() if not any(map(seen, trap.tiles))}
    for trap in state.dungeon.traps:
        if _is_shown(trap, side) and (tiles := set(filter(seen, trap.tiles))):
            tiles.update(at for at in (remembered[trap.id].tiles if trap.id in remembered else ()) if not seen(at))
            found[trap.id] = _outside(trap, side, tuple(sorted(tiles)))
    return in_order(found.values())


def _is_shown(trap: Trap, side: str) -> bool:
    return not trap.only_tells and (not trap.hidden or side in trap.found_by)


def _outside(trap: Trap, side: str, tiles: tuple[Tile, ...]) -> Trap:
    """A trap without its workings. Its id is never sent."""
    spares, disarm = (side,) * (side in trap.spares), None if trap.disarm is None else 0
    return Trap(id=trap.id, name=trap.name, tiles=tiles, spares=spares, disarm=disarm, armed=trap.armed)


def in_order(traps: Iterable[Trap]) -> tuple[Trap, ...]:
    """Traps as a side lists them, which tells nothing of the order in which they were laid."""
    return tuple(sorted(traps, key=attrgetter("tiles", "name", "id")))
