"""Converts between a board and the `[map]` table of an encounter file, whose lengths are in tiles."""

from collections.abc import Callable, Container
from functools import partial
from itertools import count
from math import dist
from typing import Annotated, Literal

from msgspec import Meta

from counterturn_domain.grid.board import Board
from counterturn_domain.grid.floor_plan import MOST_DOORS, MOST_WALLS, Backdrop, Door, FloorPlan
from counterturn_domain.grid.geometry import LONGEST_SIDE, UNIT, Segment, Tile
from counterturn_domain.values import Value
from counterturn_server.importers.closed_rooms import rooms_behind_windows
from counterturn_server.importers.errors import UnusableFile, counted

FARTHEST = 10_000
MOST_ROOMS_NAMED = 20

Coordinate = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Stroke = tuple[Coordinate, Coordinate, Coordinate, Coordinate]
DoorState = Literal["open", "closed", "locked"]


class DrawnDoor(Value):
    at: Tile | None = None
    span: Stroke | None = None
    state: DoorState = "closed"


class DrawnPicture(Value):
    source: str
    corners: Stroke | None = None
    """Its top left and bottom right corners on the grid. Without them, it covers the map."""


class Drawing(Value):
    """A drawing is a map as the `[map]` table spells it out."""

    width: int
    height: int
    solid: tuple[Tile, ...] = ()
    difficult: tuple[Tile, ...] = ()
    walls: tuple[Stroke, ...] = ()
    windows: tuple[Stroke, ...] = ()
    doors: tuple[DrawnDoor, ...] = ()
    picture: DrawnPicture | None = None


def board_from(drawing: Drawing, digest_of: Callable[[str], str] = str) -> Board:
    """The board for a drawing. `digest_of` turns a picture's `source` into its digest, unless it is one already."""
    check_drawing(drawing)
    doors = _named_doors(drawing)
    states = {door.at: drawn.state for door, drawn in zip(doors, drawing.doors, strict=True)}
    backdrop = None
    if picture := drawing.picture:
        left, top, right, bottom = corners = _segment(picture.corners or (0, 0, drawing.width, drawing.height))
        if left >= right or top >= bottom:
            raise UnusableFile("the picture's `corners` are its left, top, right and bottom, in that order")
        backdrop = Backdrop(digest_of(picture.source), corners)
    walls, windows = tuple(map(_segment, drawing.walls)), tuple(map(_segment, drawing.windows))
    return Board(
        FloorPlan(drawing.width, drawing.height, drawing.solid, drawing.difficult, walls, doors, windows, backdrop),
        closed=tuple(at for at, state in states.items() if state != "open"),
        locked=tuple(at for at, state in states.items() if state == "locked"),
    )


def drawing_of(board: Board) -> Drawing:
    plan = board.plan
    states: dict[Tile, DoorState] = dict.fromkeys(board.closed, "closed")
    states |= dict.fromkeys(board.locked, "locked")
    doors = tuple(DrawnDoor(it.at, it.span and stroke_of(it.span), states.get(it.at, "open")) for it in plan.doors)
    walls, windows = tuple(map(stroke_of, plan.walls)), tuple(map(stroke_of, plan.windows))
    picture = DrawnPicture(plan.picture.digest, stroke_of(plan.picture.corners)) if plan.picture else None
    return Drawing(plan.width, plan.height, plan.solid, plan.difficult, walls, windows, doors, picture)


def dead_doors(board: Board) -> list[Tile]:
    """The free-standing doors with no tile to step to on one side, as at the edge of the map."""
    return [door.at for door in board.plan.doors if door.span and board.plan.barriers.jamb_width(door.at) is None]


def map_remarks(board: Board) -> tuple[str, ...]:
    """What a GM may not have meant: doors that lead nowhere, and rooms with no way in."""
    remarks = [f"The door at {list(at)} leads nowhere." for at in dead_doors(board)]
    rooms = rooms_behind_windows(board.plan)
    for room in rooms[:MOST_ROOMS_NAMED]:
        center = [sum(axis) / len(room) for axis in zip(*room, strict=True)]
        middle = min(room, key=partial(dist, center))
        remarks.append(f"The room at {list(middle)}, of {counted(len(room), 'tile')}, has no way in but a window.")
    if unnamed := len(rooms[MOST_ROOMS_NAMED:]):
        remarks.append(f"The same goes for {counted(unnamed, 'more room')}.")
    return tuple(remarks)


def _segment(stroke: Stroke) -> Segment:
    return round(stroke[0] * UNIT), round(stroke[1] * UNIT), round(stroke[2] * UNIT), round(stroke[3] * UNIT)


def stroke_of(segment: Segment) -> Stroke:
    return segment[0] / UNIT, segment[1] / UNIT, segment[2] / UNIT, segment[3] / UNIT


def check_drawing(drawing: Drawing) -> None:
    width, height = drawing.width, drawing.height
    if not (1 <= width <= LONGEST_SIDE and 1 <= height <= LONGEST_SIDE):
        raise UnusableFile(f"the map is {width} by {height} tiles, and a side is from 1 to {LONGEST_SIDE}")
    if (segments := len(drawing.walls) + len(drawing.windows)) > MOST_WALLS:
        raise UnusableFile(f"the map has {segments:,} wall segments, and the most is {MOST_WALLS:,}")
    if len(drawing.doors) > (most := min(MOST_DOORS, width * height)):
        raise UnusableFile(f"the map has {len(drawing.doors):,} doors, and the most is {most:,}")
    named = [door.at for door in drawing.doors if door.at]
    for kind, tiles in (("solid tile", drawing.solid), ("difficult tile", drawing.difficult), ("door", named)):
        seen = set()
        for x, y in tiles:
            if not (0 <= x < width and 0 <= y < height):
                raise UnusableFile(f"the {kind} at [{x}, {y}] is off the map")
            if (x, y) in seen:
                raise UnusableFile(f"the map has two {kind}s at [{x}, {y}]")
            seen.add((x, y))


def _named_doors(drawing: Drawing) -> tuple[Door, ...]:
    taken = {door.at for door in drawing.doors if door.at}
    doors = []
    for number, door in enumerate(drawing.doors, 1):
        span = door.span and _segment(door.span)
        at = door.at or (span and _free_tile(drawing, span, taken))
        if not at:
            raise UnusableFile(f"door {number} of the map needs `at` or `span`")
        taken.add(at)
        doors.append(Door(at, span))
    return tuple(doors)


def _free_tile(drawing: Drawing, span: Segment, taken: Container[Tile]) -> Tile:
    """The tile that holds the span's middle, or else the nearest to it that names no other door."""
    middle = (span[0] + span[2]) / (2 * UNIT), (span[1] + span[3]) / (2 * UNIT)
    x, y = min(max(int(middle[0]), 0), drawing.width - 1), min(max(int(middle[1]), 0), drawing.height - 1)
    rings = (
        [
            (i, j)
            for j in range(max(y - ring, 0), min(y + ring + 1, drawing.height))
            for i in (range(x - ring, x + ring + 1) if abs(j - y) == ring else (x - ring, x + ring))
            if 0 <= i < drawing.width and (i, j) not in taken
        ]
        for ring in count()
    )
    return min(next(filter(None, rings)), key=lambda tile: dist(middle, (tile[0] + 0.5, tile[1] + 0.5)))
