"""What a step costs, whether a path is legal, and the cheapest ways to go (G1 to G5)."""

from collections.abc import Iterator
from functools import partial
from heapq import heappop, heappush
from itertools import count
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G2, G3, G4
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system_parts.movement_rules import Gait
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.geometry import Tile, footprint, heading, steps_between

LONGEST_PATH = 200
STAGING_MOVE_FEET = 100
"""How many feet one move may cover before round one."""

Path = Annotated[tuple[Tile, ...], Meta(max_length=LONGEST_PATH)]
Way = tuple[tuple[Tile, ...], int]
"""A path, and its feet."""


Footing = tuple[Tile, Gait]


def stride(state: Encounter, size: int, gait: Gait, start: Tile, end: Tile) -> tuple[int, Gait]:
    """The feet that one step costs, and the gait after it (G1, G3)."""
    return _stride(state.board, state.house_rules.diagonals == "alternating", size, gait, start, end)


def _stride(board: Board, alternating: bool, size: int, gait: Gait, start: Tile, end: Tile) -> tuple[int, Gait]:
    way = heading(start, end)
    feet, gait = gait.turning(way)
    feet += 5 if board.plan.difficult_tiles.isdisjoint(footprint(end, size)) else 10
    if all(way) and alternating:
        return feet + 5 * gait.odd_diagonals, replace(gait, odd_diagonals=not gait.odd_diagonals)
    return feet, gait


def step_objections(state: Encounter, me: Combatant, start: Tile, end: Tile, *, last: bool) -> Objections:
    """What forbids one step: a wall, a lack of room, or somebody in the way."""
    if steps_between(start, end) != 1:
        raise G3.rules_out(f"{list(end)} is not next to {list(start)}")
    if end not in state.space.steps_from(start, me.size):
        if not state.board.fits(end, me.size):
            raise G3.rules_out(f"There is no room for {me.name} at {list(end)}")
        yield G2.forbids(f"A wall or door is in the way from {list(start)} to {list(end)}")
    for other in state.space.standing_on(me, end):
        if other.side != me.side:
            yield G4.forbids(f"{other.name} blocks the way at {list(end)}")
        elif last:
            yield G4.forbids(f"A move cannot end on {other.name}'s tile")


def allowance(scene: Scene, spent: int = 0) -> int:
    """The feet left to a move that has gone `spent` feet."""
    return STAGING_MOVE_FEET - spent if scene.how == "staging" else scene.system.movement.allowance(scene.me, spent)


def path_objections(scene: Scene, path: tuple[Tile, ...], *, ends: bool = True) -> Objections:
    """What forbids a whole path. Unless it `ends` there, its last tile may be an ally's."""
    if not path:
        raise G3.rules_out("A move needs at least one step")
    for number, (start, end) in enumerate(zip((scene.me.at, *path), path, strict=False), 1):
        yield from step_objections(scene.state, scene.me, start, end, last=ends and number == len(path))
    if (feet := _walk(scene, path)[0]) > allowance(scene):
        yield scene.system.movement.rule.forbids(
            f"That path is {feet} ft, and {scene.me.name} can go {allowance(scene)} ft"
        )


def _walk(scene: Scene, path: tuple[Tile, ...]) -> tuple[int, Gait]:
    spent, gait = 0, scene.system.movement.gait(scene)
    for start, end in zip((scene.me.at, *path), path, strict=False):
        feet, gait = stride(scene.state, scene.me.size, gait, start, end)
        spent += feet
    return spent, gait


def routes(scene: Scene, via: tuple[Tile, ...] = (), granted: int | None = None) -> Iterator[Way]:
    """The cheapest path to each tile where a move can end, with its feet, nearest first. `via` must be legal.

    `granted` is the feet that an ability allows, in place of the mover's own.
    """
    state, me, most = scene.state, scene.me, allowance(scene) if granted is None else granted
    strides = partial(_strides, state.board, me.size, state.house_rules.diagonals == "alternating")
    crowded, barred = _in_the_way(state, me)
    spent, gait = _walk(scene, via)
    start = (via[-1] if via else me.at, gait)
    tiebreak = count()
    # Among equally dear paths, the one with the fewest diagonals looks the straightest.
    frontier = [(spent, 0, next(tiebreak), via, start)]
    cheapest = {start: (spent, 0)}
    while frontier:
        spent, diagonals, _, path, footing = heappop(frontier)
        here = footing[0]
        if cheapest[footing] != (spent, diagonals) or (path and here in barred):
            continue
        if path and here not in crowded:
            yield path, spent
        crowded.add(here)
        for onward, feet, slanted in strides(footing) if spent < most and len(path) < LONGEST_PATH else ():
            price = (spent + feet, diagonals + slanted)
            if price < cheapest.get(onward, (most + 1, 0)):
                cheapest[onward] = price
                heappush(frontier, (*price, next(tiebreak), (*path, onward[0]), onward))


def any_route(scene: Scene) -> tuple[Tile, ...]:
    """One path that can be taken, or none. A single step mostly will do, and is found without a search."""
    state, me, most = scene.state, scene.me, allowance(scene)
    if most <= 0:
        return ()
    strides = partial(_strides, state.board, me.size, state.house_rules.diagonals == "alternating")
    for (tile, _), feet, _ in strides((me.at, scene.system.movement.gait(scene))):
        if feet <= most and not state.space.standing_on(me, tile):
            return (tile,)
    return next((path for path, _ in routes(scene)), ())


def _in_the_way(state: Encounter, me: Combatant) -> tuple[set[Tile], set[Tile]]:
    """The tiles where `me` would overlap anybody who stands, and those where that is an enemy (G4)."""
    crowded, barred = set[Tile](), set[Tile]()
    for one in state.fighters.values():
        if not one.down and one.id != me.id:
            overlaps = footprint((one.at[0] - me.size + 1, one.at[1] - me.size + 1), one.size + me.size - 1)
            crowded.update(overlaps)
            barred.update(overlaps if one.side != me.side else ())
    return crowded, barred


@cached_on_board(most=1 << 12)
def _strides(board: Board, size: int, alternating: bool, footing: Footing) -> list[tuple[Footing, int, bool]]:
    """Each step that can be taken from a footing: where it leads, its feet, and whether it is a diagonal."""
    here, gait = footing
    steps = ((end, *_stride(board, alternating, size, gait, here, end)) for end in board.steps_from(here, size))
    return [((end, after), feet, all(heading(here, end))) for end, feet, after in steps]
