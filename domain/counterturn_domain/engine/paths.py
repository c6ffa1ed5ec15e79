"""What a step costs, whether a path is legal, and the cheapest ways to go (G1 to G5)."""

from collections.abc import Iterator
from heapq import heappop, heappush
from itertools import count
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.engine.declarations import Scene
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G2, G3, G4
from counterturn_domain.engine.space import standing_on
from counterturn_domain.engine.state import Encounter, Fighter
from counterturn_domain.grid.geometry import Tile, footprint, heading, steps_between
from counterturn_domain.values import Value

LONGEST_PATH = 200
STROLL = 100
"""How many feet one move may cover before round one."""

Path = Annotated[tuple[Tile, ...], Meta(max_length=LONGEST_PATH)]


class Gait(Value):
    """What earlier steps mean for the cost of the next."""

    odd_diagonals: bool = False

    def turning(self, way: Tile) -> tuple[int, Self]:
        """The extra feet for heading this way, in a system that charges for turns."""
        return 0, self


def stride(state: Encounter, size: int, gait: Gait, start: Tile, end: Tile) -> tuple[int, Gait]:
    """G1, G3."""
    way = heading(start, end)
    feet, gait = gait.turning(way)
    feet += 5 if state.board.plan.difficult_tiles.isdisjoint(footprint(end, size)) else 10
    if all(way) and state.house_rules.diagonals == "alternating":
        return feet + 5 * gait.odd_diagonals, replace(gait, odd_diagonals=not gait.odd_diagonals)
    return feet, gait


def step_objections(state: Encounter, me: Fighter, start: Tile, end: Tile, *, last: bool) -> Objections:
    if steps_between(start, end) != 1:
        raise G3.rules_out(f"{list(end)} is not next to {list(start)}")
    if not state.board.fits(end, me.size):
        raise G3.rules_out(f"There is no room for {me.name} at {list(end)}")
    if not state.board.can_step(start, end, me.size):
        yield G2.forbids(f"A wall or door is in the way from {list(start)} to {list(end)}")
    for other in standing_on(state, me, end):
        if other.side != me.side:
            yield G4.forbids(f"{other.name} blocks the way at {list(end)}")
        elif last:
            yield G4.forbids(f"A move cannot end on {other.name}'s tile")


def allowance(scene: Scene, spent: int = 0) -> int:
    return STROLL - spent if scene.how == "staging" else scene.system.allowance(scene.me, spent)


def path_objections(scene: Scene, path: tuple[Tile, ...], *, ends: bool = True) -> Objections:
    if not path:
        raise G3.rules_out("A move needs at least one step")
    for number, (start, end) in enumerate(zip((scene.me.at, *path), path, strict=False), 1):
        yield from step_objections(scene.state, scene.me, start, end, last=ends and number == len(path))
    if (feet := _walk(scene, path)[0]) > allowance(scene):
        yield scene.system.moving.forbids(f"That path is {feet} ft, and {scene.me.name} can go {allowance(scene)} ft")


def _walk(scene: Scene, path: tuple[Tile, ...]) -> tuple[int, Gait]:
    spent, gait = 0, scene.system.gait(scene)
    for start, end in zip((scene.me.at, *path), path, strict=False):
        feet, gait = stride(scene.state, scene.me.size, gait, start, end)
        spent += feet
    return spent, gait


def routes(scene: Scene, via: tuple[Tile, ...] = ()) -> Iterator[tuple[tuple[Tile, ...], int]]:
    """The cheapest path to each tile where a move can end, with its feet, nearest first. `via` must be legal."""
    state, me, most = scene.state, scene.me, allowance(scene)
    spent, gait = _walk(scene, via)
    tiebreak = count()
    # Among equally dear paths, the one with the fewest diagonals looks the straightest.
    frontier = [(spent, 0, next(tiebreak), via, gait)]
    visited: set[tuple[Tile, Gait]] = set()
    reached: set[Tile] = set()
    while frontier:
        spent, diagonals, _, path, gait = heappop(frontier)
        here = path[-1] if path else me.at
        if (here, gait) in visited:
            continue
        visited.add((here, gait))
        others = standing_on(state, me, here)
        if path and any(other.side != me.side for other in others):
            continue
        if path and not others and here not in reached:
            yield path, spent
        reached.add(here)
        for there in state.board.adjacent(here, me.size) if len(path) < LONGEST_PATH else ():
            feet, after = stride(state, me.size, gait, here, there)
            if spent + feet <= most and (there, after) not in visited:
                slanted = diagonals + all(heading(here, there))
                heappush(frontier, (spent + feet, slanted, next(tiebreak), (*path, there), after))
