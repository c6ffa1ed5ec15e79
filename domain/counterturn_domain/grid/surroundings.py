"""What exploring a tile shows of a map: its ground, and the walls, doors and windows that bound it (G36).

That is what can be seen from its center, on the tile itself and on each neighbor whose center is behind a wall. So a
room is shown right up to its walls, wherever they run, and no further. It does not depend on how the doors stand.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from msgspec.structs import replace

from counterturn_domain.grid.barriers import JAMB
from counterturn_domain.grid.board import Board, cached_on_board
from counterturn_domain.grid.clipping import Piece, Polygon, joined, polygon_on, segment_on
from counterturn_domain.grid.floor_plan import Door, FloorPlan
from counterturn_domain.grid.geometry import UNIT, Segment, Tile, center_line, neighbors, outline, tiles_under, touch
from counterturn_domain.grid.outlines import outline_seen
from counterturn_domain.grid.points import along, is_within, length
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_domain.values import Value

_BAND = 4
"""Rows are put together so many at a time, so that a step leaves the work on most of a large map as it was."""


class Surroundings(Value):
    """The part of a map that one or more explored tiles show."""

    squares: tuple[Tile, ...] = ()
    """The tiles that are shown whole."""
    outlines: tuple[Polygon, ...] = ()
    """What is shown of the tiles that a wall runs through. Each lies on one tile, and they may overlap."""
    solid: tuple[Tile, ...] = ()
    difficult: tuple[Tile, ...] = ()
    walls: tuple[Piece, ...] = ()
    windows: tuple[Piece, ...] = ()
    doors: tuple[Door, ...] = ()


def all_closed(plan: FloorPlan) -> Board:
    """The board that the functions here are asked about."""
    return Board(plan, tuple(plan.doors_by_tile))


def combined(parts: Sequence[Surroundings]) -> Surroundings:
    """Several surroundings as one. Nothing in it tells in which order or from where they were seen."""

    def once(lists: Iterable[tuple[Tile, ...]]) -> tuple[Tile, ...]:
        return tuple(sorted(set(chain.from_iterable(lists))))

    doors = {door.at: door for part in parts for door in part.doors}
    return Surroundings(
        once(part.squares for part in parts),
        tuple(sorted({polygon for part in parts for polygon in part.outlines})),
        once(part.solid for part in parts),
        once(part.difficult for part in parts),
        tuple(joined(piece for part in parts for piece in part.walls)),
        tuple(joined(piece for part in parts for piece in part.windows)),
        tuple([doors[at] for at in sorted(doors)]),
    )


def around_all(board: Board, tiles: TileSet) -> list[Surroundings]:
    """The surroundings of all these tiles, in a few parts."""
    size = _BAND * tiles.width
    bands = ((first, tiles.bits >> first & (1 << size) - 1) for first in range(0, tiles.bits.bit_length(), size))
    return [_band(board, first, bits) for first, bits in bands if bits]


@cached_on_board(most=512)
def _band(board: Board, first: int, bits: int) -> Surroundings:
    return combined([around(board, tile) for tile in TileSet(board.plan.width, bits << first)])


@cached_on_board(most=1 << 16)
def around(board: Board, tile: Tile) -> Surroundings:
    """The surroundings of one tile."""
    plan = board.plan
    if tile in plan.solid_tiles:
        return Surroundings((tile,), solid=(tile,))
    block, difficult = (tile, *neighbors(tile)), (tile,) * (tile in plan.difficult_tiles)
    barriers = plan.barriers.on(block)
    windows = plan.windows and plan.panes.on(block)
    if not (barriers or windows):
        return Surroundings((tile,), difficult=difficult)
    thin = [line for line, door in barriers if (plan.doors_by_tile[door].span if door else line in _walls(board))]
    filled = tuple(_filled_around(plan, tile, thin))
    shown = _between_walls(board, tile) if thin or windows else Surroundings((tile,))
    return replace(
        shown,
        squares=shown.squares + filled,
        solid=tuple([it for it in filled if it in plan.solid_tiles]),
        difficult=difficult,
        doors=shown.doors + tuple([plan.doors_by_tile[it] for it in filled if it not in plan.solid_tiles]),
    )


def shows_door(board: Board, tiles: TileSet, door: Door) -> bool:
    """Whether a door is in the surroundings of any of these tiles."""
    under = tiles_under(door.span, (board.plan.width, board.plan.height)) if door.span else (door.at,)
    near = (tile for one in under for tile in (one, *neighbors(one)) if tile in tiles)
    return any(door in around(board, tile).doors for tile in near)


def differing(old: FloorPlan, new: FloorPlan, among: TileSet) -> Iterator[tuple[Tile, Surroundings]]:
    """Those of these tiles whose surroundings differ between two versions of a map, each with its old ones."""
    doors = set(old.doors) ^ set(new.doors)
    lines = (set(old.walls) ^ set(new.walls)) | (set(old.windows) ^ set(new.windows))
    lines.update(door.span for door in doors if door.span)
    touched = {tile for line in lines for tile in tiles_under(line, (old.width, old.height))}
    touched.update(
        old.solid_tiles ^ new.solid_tiles, old.difficult_tiles ^ new.difficult_tiles, (door.at for door in doors)
    )
    before, after = all_closed(old), all_closed(new)
    for tile in sorted({near for one in touched for near in (one, *neighbors(one)) if near in among}):
        if (was := around(before, tile)) != around(after, tile):
            yield tile, was


@cached_on_board(most=1)
def _walls(board: Board) -> frozenset[Segment]:
    return frozenset(board.plan.walls)


def _toward(tile: Tile, other: Tile) -> Segment:
    """The line from a tile's center to the edge or the corner that it shares with a neighbor."""
    x, y, far_x, far_y = center_line(tile, other)
    return x, y, (x + far_x) // 2, (y + far_y) // 2


def _filled_around(plan: FloorPlan, tile: Tile, thin: list[Segment]) -> Iterator[Tile]:
    """The solid tiles, and the doors that fill a tile, which stop a step from a tile or are on it."""

    def filled(at: Tile) -> bool:
        return at in plan.solid_tiles or (at in plan.doors_by_tile and plan.doors_by_tile[at].span is None)

    for other in filter(filled, (tile, *neighbors(tile))):
        between = {(tile[0], other[1]), (other[0], tile[1])} - {tile, other}
        if not any(map(filled, between)) and not any(touch(_toward(tile, other), line) for line in thin):
            yield other


def _between_walls(board: Board, tile: Tile) -> Surroundings:
    """What a tile shows of walls, windows and doors that do not fill a tile."""
    plan, center = board.plan, center_line(tile, tile)
    near = plan.doors_near(tile, 1)
    if underfoot := [door.at for door in near if (touch(door.span, center) if door.span else door.at == tile)]:
        board = replace(board, closed=tuple([at for at in board.closed if at not in underfoot]))
    seen = outline_seen(board, tile, 1)
    doors = {*underfoot}
    if not seen.polygon:
        return Surroundings((tile,), doors=tuple([door for door in near if door.at in doors]))
    shown = [tile, *(other for other in neighbors(tile) if _shows_beyond(board, tile, other))]
    walls, windows = list[Piece](), list[Piece]()
    for stretch in seen.stretches:
        for part in filter(None, [segment_on(it, stretch.part) for it in shown]):
            if stretch.kind == "door" and stretch.tile:
                doors.add(stretch.tile)
            elif stretch.kind != "solid":
                (walls if stretch.kind == "wall" else windows).append((stretch.whole, part))
    own, *slivers = (polygon_on(it, seen.polygon) for it in shown)
    whole = set(own) == {side[:2] for side in outline(tile)} | {((tile[0] + 1) * UNIT, (tile[1] + 1) * UNIT)}
    return Surroundings(
        squares=(tile,) * whole,
        outlines=tuple(filter(None, slivers if whole else (own, *slivers))),
        walls=tuple(joined(walls)),
        windows=tuple(joined(windows)),
        doors=tuple([door for door in near if door.span and (door.at in doors or _lies_along(door.span, walls))]),
    )


def _shows_beyond(board: Board, tile: Tile, other: Tile) -> bool:
    """Whether some of a neighbor may lie on this side of a wall that hides its center."""
    if not board.plan.holds(other) or board.clear(tile, other):
        return False
    diagonal, line = tile[0] != other[0] and tile[1] != other[1], _toward(tile, other)
    return not (diagonal and any(touch(line, it) for it, _ in board.plan.barriers.on(tiles_under(line))))


def _lies_along(span: Segment, walls: list[Piece]) -> bool:
    """Whether a door is in one of these walls. Some editors let the wall run on just in front of it."""
    middle = along(span, length(span) // 2)
    return any(is_within(middle, part, JAMB) for _, part in walls)
