"""Who sees whom, how far apart they are, and where there is room (G1 to G7)."""

from itertools import compress

from counterturn_domain.engine.content import Diagonals
from counterturn_domain.engine.state import Encounter, Fighter
from counterturn_domain.grid.geometry import Tile, footprint, steps_between


def feet(diagonals: Diagonals, a: Tile, b: Tile) -> int:
    """G1."""
    long, short = abs(a[0] - b[0]), abs(a[1] - b[1])
    if long < short:
        long, short = short, long
    return 5 * (long + short // 2 if diagonals == "alternating" else long)


def distance(state: Encounter, here: tuple[Tile, ...], there: tuple[Tile, ...]) -> int | None:
    """G2, G5: the shortest clear line between two footprints, if there is one."""
    clear, diagonals = state.board.clear, state.house_rules.diagonals
    if len(here) == len(there) == 1:
        return feet(diagonals, here[0], there[0]) if clear(here[0], there[0]) else None
    return min((feet(diagonals, a, b) for a in here for b in there if clear(a, b)), default=None)


def within(state: Encounter, one: Fighter, tiles: tuple[Tile, ...], reach: int) -> bool:
    for a in one.tiles:
        for b in tiles:
            if feet(state.house_rules.diagonals, a, b) <= reach and state.board.clear(a, b):
                return True
    return False


def around(state: Encounter, center: Tile, reach: int) -> list[Tile]:
    """The floor on which one would be `within` reach of a tile of the map."""
    (x, y), steps, board = center, reach // 5, state.board
    near = ((x + across, y + down) for down in range(-steps, steps + 1) for across in range(-steps, steps + 1))
    floor = [tile for tile in near if board.is_floor(tile) and feet(state.house_rules.diagonals, tile, center) <= reach]
    return list(compress(floor, board.survey(center, floor)))


def adjacent(state: Encounter, one: Fighter, other: Fighter) -> bool:
    """G3. One who lies underfoot is adjacent too."""
    return within(state, one, other.tiles, 5)


def sees(state: Encounter, watcher: Fighter, other: Fighter) -> bool:
    """G7."""
    if watcher.down or (other.hidden and other.side != watcher.side):
        return False
    if watcher.size == other.size == 1:
        return state.board.clear(watcher.at, other.at)
    return any(state.board.clear(eye, tile) for eye in watcher.tiles for tile in other.tiles)


def standing_on(state: Encounter, mover: Fighter, at: Tile) -> list[Fighter]:
    """Those whom `mover` would overlap there, less the down."""
    (x, y), size = at, mover.size
    return [
        one
        for one in state.fighters.values()
        if -one.size < one.at[0] - x < size and -one.size < one.at[1] - y < size and not one.down and one.id != mover.id
    ]


def vacant(state: Encounter, mover: Fighter, at: Tile) -> bool:
    """G3, for all of the mover's footprint."""
    return state.board.fits(at, mover.size) and not standing_on(state, mover, at)


def nearest_vacant(state: Encounter, mover: Fighter) -> Tile | None:
    """G4. If no clear line leads to a vacant tile, any vacant one will do."""
    plan, here = state.board.plan, mover.at
    tiles = [(x, y) for y in range(plan.height) for x in range(plan.width)]
    tiles.sort(key=lambda tile: feet(state.house_rules.diagonals, here, tile))
    on_a_line = (tile for tile in tiles if vacant(state, mover, tile) and state.board.clear(here, tile))
    return next(on_a_line, None) or next((tile for tile in tiles if vacant(state, mover, tile)), None)


def newly_covered(mover: Fighter, start: Tile) -> set[Tile]:
    return set(mover.tiles) - set(footprint(start, mover.size))


def nearest_tile(one: Fighter, to: Tile) -> Tile:
    """G5."""
    return min(one.tiles, key=lambda tile: abs(tile[0] - to[0]) + abs(tile[1] - to[1]))


def closest_tiles(one: Fighter, other: Fighter) -> tuple[Tile, Tile]:
    """G5. A straight pair is preferred to a diagonal one."""
    pairs = ((a, b) for a in one.tiles for b in other.tiles)
    return min(pairs, key=lambda p: (steps_between(*p), abs(p[0][0] - p[1][0]) + abs(p[0][1] - p[1][1])))
