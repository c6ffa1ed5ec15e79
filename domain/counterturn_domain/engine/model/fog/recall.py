"""What a side under fog remembers, brought up to date with what it has in sight (G36).

The log holds a memory only as of the last thing that could have taken something out of sight. So whoever asks goes
through `recalled`, and a side that has just got a player, or has just been shown the scene, starts from what it sees.
"""

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.memory import after_seeing
from counterturn_domain.engine.model.fog.apparent import apparent_board
from counterturn_domain.engine.model.fog.things import things_seen, with_the_fallen
from counterturn_domain.engine.model.state import Encounter, Memory
from counterturn_domain.grid.strips import tiles_of
from counterturn_domain.grid.tile_sets import TileSet

_NOTHING = Memory()


def fogged_sides(state: Encounter) -> tuple[str, ...]:
    """The sides that know only what they have explored: the party, and any other that has a player."""
    return (PARTY, *state.guest_sides) if state.dungeon.fog else ()


def remembered(state: Encounter, side: str) -> Memory:
    """A side's memory as the log has it."""
    return state.memories.get(side, _NOTHING)


def recalled(state: Encounter, side: str, shown: TileSet | None = None, *, looking: bool = True) -> Memory:
    """A side's memory with what it has in sight, and any tiles that it is `shown`. If that adds nothing, the same."""
    old = remembered(state, side)
    in_sight = state.space.view_of(side) if looking else TileSet(state.board.plan.width)
    seen = in_sight if shown is None else in_sight | shown
    known = after_seeing(apparent_board(state, side), old.map, seen)
    things = with_the_fallen(
        state, side, things_seen(state, side, old.things, seen.__contains__), in_sight.__contains__
    )
    if things == old.things:
        return old if known is old.map else Memory(known, old.things)
    return Memory(known, things)


def explored(state: Encounter, side: str) -> TileSet:
    """The tiles that a side has explored."""
    return tiles_of(state.board.plan.width, recalled(state, side).map.tiles)


def has_explored_more(later: Encounter, earlier: Encounter, side: str) -> bool:
    """Whether going back from one state to another would cover tiles that a side under fog has seen."""
    return side in fogged_sides(later) and bool(explored(later, side) - explored(earlier, side))
