"""What a side has explored of the map, and the board that it therefore knows (G36)."""

from weakref import WeakValueDictionary

from msgspec.structs import replace

from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.clipping import Polygon
from counterturn_domain.grid.floor_plan import FloorPlan
from counterturn_domain.grid.geometry import Tile, neighbors
from counterturn_domain.grid.strips import Strip, strips_of, tiles_of
from counterturn_domain.grid.surroundings import Surroundings, all_closed, around_all, combined, shows_door
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_domain.values import Value

Outdated = tuple[tuple[Tile, Surroundings], ...]


class MapMemory(Value, cache_hash=True):
    """The map as a side last saw it. An explored tile shows the map as it is now, unless it is `outdated`."""

    tiles: tuple[Strip, ...] = ()
    opened: tuple[Tile, ...] = ()
    """The doors that stood open."""
    locked: tuple[Tile, ...] = ()
    """The doors that it has tried, and found locked."""
    outdated: Outdated = ()
    """Each tile around which the map has changed since, with its surroundings as they were."""


class KnownPlan(FloorPlan):
    """A map as a side knows it. It is kept in the true map's cache, so it must not share that, as equal maps do."""

    known: bool = True


class KnownMap(Value, weakref=True, gc=True):
    """All that follows from the tiles that a side has explored."""

    plan: FloorPlan
    """The map without the unexplored, which counts as open floor, and without the picture."""
    tiles: TileSet
    squares: TileSet
    """The tiles that are shown whole: most of the explored ones, and the solid ones beside them."""
    outlines: tuple[Polygon, ...]


def after_seeing(board: Board, memory: MapMemory, seen: TileSet) -> MapMemory:
    """A memory once these tiles of a board have been seen. It is the same object if they show nothing new."""
    return _after_seeing(board, board.locked, memory, seen) or memory


@cached_on_board(most=256)
def _after_seeing(board: Board, locked: tuple[Tile, ...], memory: MapMemory, seen: TileSet) -> MapMemory | None:
    doors, closed = board.plan.doors_by_tile, all_closed(board.plan)

    def in_sight(among: set[Tile]) -> set[Tile]:
        return {at for at in among if at in doors and shows_door(closed, seen, doors[at])}

    opened = set(memory.opened)
    changed = {near for tile, _ in memory.outdated if tile in seen for near in (tile, *neighbors(tile))}
    explored = tiles_of(seen.width, memory.tiles)
    now = MapMemory(
        strips_of(explored | seen) if seen - explored else memory.tiles,
        tuple(sorted(opened ^ in_sight(opened ^ (doors.keys() - board.closed_doors)))),
        tuple(sorted(set(memory.locked) - in_sight(set(memory.locked) - set(locked)))),
        tuple([old for old in memory.outdated if old[0] not in changed]),
    )
    return None if now == memory else now


@cached_on_board(most=8)
def known_map(board: Board, memory: MapMemory) -> tuple[KnownMap, Board]:
    """What a side with this memory knows of a board, and the board that it goes by."""
    whole, key = all_closed(board.plan), (memory.tiles, memory.outdated)
    if (known := _in_use(whole).get(key)) is None:
        known = _in_use(whole)[key] = _drawn_up(whole, *key)
    doors, opened = known.plan.doors_by_tile, set(memory.opened)
    closed = tuple([at for at in doors if at not in opened])
    return known, Board(known.plan, closed, tuple([at for at in memory.locked if at in doors]))


@cached_on_board(most=1)
def _in_use(board: Board) -> WeakValueDictionary[object, KnownMap]:
    """The known maps that some view still holds. Many tables may share a map, and each has explored its own part."""
    return WeakValueDictionary()


def _drawn_up(board: Board, strips: tuple[Strip, ...], outdated: Outdated) -> KnownMap:
    width, height = board.plan.width, board.plan.height
    tiles = tiles_of(width, strips)
    current = tiles - TileSet.of(width, (tile for tile, _ in outdated))
    shown = combined([*(old for _, old in outdated), *around_all(board, current)])
    walls, windows = (tuple(sorted(part for _, part in pieces)) for pieces in (shown.walls, shown.windows))
    plan = KnownPlan(width, height, shown.solid, shown.difficult, walls, shown.doors, windows)
    return KnownMap(plan, tiles, TileSet.of(width, shown.squares), shown.outlines)


def without(memory: MapMemory, covered: TileSet) -> MapMemory:
    """A memory without these tiles."""
    tiles = strips_of(tiles_of(covered.width, memory.tiles) - covered)
    return replace(memory, tiles=tiles, outdated=tuple([old for old in memory.outdated if old[0] not in covered]))
