"""What a step costs, whether a path is legal, and the cheapest ways to go (G1 to G5)."""

from collections.abc import Container, Iterable, Iterator
from heapq import heappop, heappush, merge
from itertools import chain, count, islice
from operator import itemgetter
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.rulebook import G2, G3, G4
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system_parts.movement_rules import Gait
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.geometry import HEADINGS, Tile, footprint, heading, steps_between

LONGEST_PATH = 200
STAGING_MOVE_FEET = 100
"""How many feet one move may cover before round one, or while exploring."""
MOST_STEPS_LISTED = 40_000
"""A list of routes ends once it holds this many steps, which on open ground is past 120 ft."""
_MOST_TRIED = 30_000
"""How many footings the search for one route may try."""

Path = Annotated[tuple[Tile, ...], Meta(max_length=LONGEST_PATH)]
Way = tuple[tuple[Tile, ...], int]
"""A path, and its feet."""


def stride(state: Encounter, size: int, gait: Gait, start: Tile, end: Tile) -> tuple[int, Gait]:
    """The feet that one step costs, and the gait after it (G1, G3). With no map, the table counts them (G57)."""
    if not state.has_map:
        return 0, gait
    feet, gait = _heading_off(state.house_rules.diagonals == "alternating", gait, heading(start, end))
    return (feet + _ground(state.board, size, end)) * gait.effort, gait


def _ground(board: Board, size: int, end: Tile) -> int:
    return 5 if board.plan.difficult_tiles.isdisjoint(footprint(end, size)) else 10


def _heading_off(alternating: bool, gait: Gait, way: Tile) -> tuple[int, Gait]:
    """What a step costs besides its ground, and the gait after it."""
    feet, gait = gait.turning(way)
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
    movement, exploring = scene.system.movement, scene.state.phase == "exploring" and scene.how == "turn"
    if scene.how == "staging" or (exploring and movement.allowance(scene.me, 0) > 0):
        return STAGING_MOVE_FEET - spent
    return movement.allowance(scene.me, spent)


def path_objections(scene: Scene, path: tuple[Tile, ...], *, ends: bool = True) -> Objections:
    """What forbids a whole path. Unless it `ends` there, its last tile may be an ally's."""
    if not path:
        raise G3.rules_out("A move needs at least one step")
    for number, (start, end) in enumerate(zip((scene.me.at, *path), path, strict=False), 1):
        yield from step_objections(scene.state, scene.me, start, end, last=ends and number == len(path))
    if closed := scene.system.movement.closed_ground(scene):
        yield from islice(filter(None, map(closed, path)), 1)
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
    """The cheapest path to each tile where a move can end, with its feet, nearest first, up to `MOST_STEPS_LISTED`.

    `via` must be legal. `granted` is the feet that an ability allows, in place of the mover's own.
    """
    most = allowance(scene) if granted is None else granted
    ways = _listed(_search(scene, via, most))
    if not (traps := trapped_places(scene)):
        return ways
    safe = list(_listed(_search(scene, via, most, shunned=traps)))
    reached = {path[-1] for path, _ in safe}
    return _listed(merge(safe, (way for way in ways if way[0][-1] not in reached), key=itemgetter(1)))


def trapped_places(scene: Scene) -> set[Tile]:
    """The places where a mover would be on a trap that it knows of. A route crosses one only if it has to (G48)."""
    me = scene.me
    traps = (trap for trap in scene.state.dungeon.traps if trap.armed and me.side not in trap.spares)
    return {
        at for trap in traps for x, y in trap.tiles for at in footprint((x - me.size + 1, y - me.size + 1), me.size)
    }


def _listed(ways: Iterable[Way]) -> Iterator[Way]:
    listed = 0
    for way in ways:
        yield way
        if (listed := listed + len(way[0])) >= MOST_STEPS_LISTED:
            return


def routes_to(scene: Scene, goal: Tile, via: tuple[Tile, ...] = (), granted: int | None = None) -> Iterator[Way]:
    """The cheapest path to one tile, if there is one, even if that is further than `routes` goes."""
    most = allowance(scene) if granted is None else granted
    ways = _search(scene, via, most, goal)
    if traps := trapped_places(scene):
        ways = chain(_search(scene, via, most, goal, traps), ways)
    return islice((way for way in ways if way[0][-1] == goal), scene.state.space.vacant(scene.me, goal))


def is_cut_short(listed: Iterable[tuple[Tile, ...]]) -> bool:
    """Whether `routes` ended at its limit, when it gave these paths."""
    return sum(map(len, listed)) >= MOST_STEPS_LISTED


def _search(
    scene: Scene, via: tuple[Tile, ...], most: int, goal: Tile | None = None, shunned: Container[Tile] = ()
) -> Iterator[Way]:
    """Dijkstra's search over tiles with a gait, or with a goal A*. No path leads on from a `shunned` tile."""
    state, me = scene.state, scene.me
    board, alternating = state.board, state.house_rules.diagonals == "alternating"
    crowded, barred = _in_the_way(state, me)
    closed = scene.system.movement.closed_ground(scene)
    spent, gait = _walk(scene, via)
    gaits, tiebreak, tried = _Gaits(alternating, gait), count(), count(1)
    start = via[-1] if via else me.at
    # Among equally dear paths, the one with the fewest diagonals looks the straightest.
    frontier = [(spent, 0, next(tiebreak), (spent, 0), via[:-1], start, 0)]
    cheapest = {(start, 0): (spent, 0)}
    while frontier:
        *_, price, before, here, number = heappop(frontier)
        path = (*before, here) if via or price[0] else ()
        if cheapest[here, number] != price or (path and (here in barred or (closed and closed(here)))):
            continue
        spent, diagonals = price
        if path and here not in crowded:
            yield path, spent
        crowded.add(here)
        if goal and next(tried) > _MOST_TRIED:
            return
        if spent >= most or len(path) >= LONGEST_PATH or (here in shunned and len(path) > len(via)):
            continue
        turns = gaits.turns(number)
        for end, way, ground in _exits(board, me.size, here):
            extra, after, slanted = turns[way]
            price = (spent + (ground + extra) * gait.effort, diagonals + slanted)
            if price < cheapest.get((end, after), (most + 1, 0)):
                cheapest[end, after] = price
                if goal is None:
                    heappush(frontier, (*price, next(tiebreak), price, path, end, after))
                    continue
                short, long = sorted((abs(goal[0] - end[0]), abs(goal[1] - end[1])))
                least = price[0] + 5 * (long + (short + gaits.all[after].odd_diagonals) // 2 * alternating)
                if least <= most:
                    heappush(frontier, (least, price[1] + short, -next(tiebreak), price, path, end, after))


class _Gaits:
    """The gaits that a search has met, by number, and what each heading costs in each."""

    def __init__(self, alternating: bool, first: Gait) -> None:
        self.all = [first]
        self._alternating = alternating
        self._turns: dict[int, list[tuple[int, int, bool]]] = {}

    def turns(self, number: int) -> list[tuple[int, int, bool]]:
        """For each of `HEADINGS`: its extra feet, the number of the gait after it, and whether it is a diagonal."""
        if number not in self._turns:
            self._turns[number] = []
            for way in HEADINGS:
                feet, gait = _heading_off(self._alternating, self.all[number], way)
                self.all += [gait] * (gait not in self.all)
                self._turns[number].append((feet, self.all.index(gait), all(way)))
        return self._turns[number]


def any_route(scene: Scene) -> tuple[Tile, ...]:
    """One path that can be taken, or none. A single step mostly will do, and is found without a search."""
    state, me, most = scene.state, scene.me, allowance(scene)
    if most <= 0:
        return ()
    gait = scene.system.movement.gait(scene)
    for tile in () if scene.system.movement.closed_ground(scene) else state.space.steps_from(me.at, me.size):
        if stride(state, me.size, gait, me.at, tile)[0] <= most and not state.space.standing_on(me, tile):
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


@cached_on_board(most=1 << 13)
def _exits(board: Board, size: int, here: Tile) -> list[tuple[Tile, int, int]]:
    """Each step from a tile: where it leads, its place in `HEADINGS`, and the feet of the ground there."""
    ends = board.steps_from(here, size)
    return [(end, HEADINGS.index((end[0] - here[0], end[1] - here[1])), _ground(board, size, end)) for end in ends]
