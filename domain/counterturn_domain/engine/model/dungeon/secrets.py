"""What a side knows of secret doors, keys and traps (G47, G48)."""

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.doors import DoorDetails
from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.engine.model.dungeon.walls import walled_up
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.floor_plan import FloorPlan
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.grid.tile_sets import TileSet


def knows_the_secrets(state: Encounter, side: str) -> bool:
    """Whether a side knows every secret door and trap from the start, as one with no player does."""
    return side != PARTY


def unfound_doors(state: Encounter, side: str) -> list[DoorDetails]:
    """The secret doors that a side could still find."""
    return [] if knows_the_secrets(state, side) else _hidden_doors(state, side)


def _hidden_doors(state: Encounter, side: str) -> list[DoorDetails]:
    return [door for door in state.dungeon.doors if door.secret and side not in door.found_by]


def disguised(state: Encounter, side: str) -> Board:
    """The true board, with wall in place of the secret doors that a side has not found, if it has players."""
    board = state.board
    if not (state.dungeon.doors and (unfound := frozenset([door.at for door in _hidden_doors(state, side)]))):
        return board
    closed, locked = (tuple([at for at in doors if at not in unfound]) for doors in (board.closed, board.locked))
    return Board(_walled_up(Board(board.plan, tuple(board.plan.doors_by_tile)), unfound), closed, locked)


@cached_on_board(most=4)
def _walled_up(board: Board, doors: frozenset[Tile]) -> FloorPlan:
    return walled_up(board.plan, doors)


def carries(state: Encounter, one: Combatant, key: str | None) -> bool:
    """Whether a combatant has this key, to a door or to anything else."""
    items = state.content.items
    return key is not None and any(it.kind == "item" and key in (it.what, items[it.what].variant_of) for it in one.gear)


def known_doors(state: Encounter, side: str, board: Board) -> tuple[DoorDetails, ...]:
    """A side's `Dungeon.doors`, which say no more than where the keys that it carries fit on its `board`."""
    own = [one for one in state.fighters.values() if one.side == side]
    fitting = (door for door in state.dungeon.doors if door.key and any(carries(state, one, door.key) for one in own))
    return tuple([DoorDetails(door.at, key=door.key) for door in fitting if door.at in board.plan.doors_by_tile])


def is_unfound(state: Encounter, side: str, trap: Trap) -> bool:
    """Whether a trap is one that a side could still find."""
    return bool(trap.hidden) and not (trap.only_tells or side in trap.found_by or knows_the_secrets(state, side))


def known_traps(state: Encounter, side: str, explored: TileSet | None, *, all_found: bool) -> tuple[Trap, ...]:
    """A side's `Dungeon.traps`: those that it knows of, as far as it has explored, and without their workings."""
    known = []
    for trap in state.dungeon.traps:
        if trap.only_tells or (trap.hidden and not all_found and side not in trap.found_by):
            continue
        if tiles := trap.tiles if explored is None else tuple(filter(explored.__contains__, trap.tiles)):
            spares, disarm = (side,) * (side in trap.spares), None if trap.disarm is None else 0
            known.append(Trap(name=trap.name, tiles=tiles, spares=spares, disarm=disarm, armed=trap.armed))
    return tuple(sorted(known, key=lambda it: (it.tiles, it.name)))
