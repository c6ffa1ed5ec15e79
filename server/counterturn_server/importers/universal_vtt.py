"""Universal VTT maps, as Dungeondraft, Dungeon Alchemist and others export them."""

from collections.abc import Iterator
from itertools import pairwise
from math import ceil, cos, dist, sin
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from counterturn_domain.grid.board import Board
from counterturn_domain.grid.geometry import UNIT
from counterturn_domain.grid.plan import Backdrop
from counterturn_server.importers.documents import check_size, parsed, utf8
from counterturn_server.importers.maps import FARTHEST, Coordinate, Drawing, DrawnDoor, Stroke, board_from
from counterturn_server.importers.pictures import Picture, clean_picture, from_base64
from counterturn_server.importers.spelling import Unusable

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")

NEARLY_CLOSED = 0.05
"""An object's outline whose ends are this close, in tiles, is meant to be closed."""


class ImportedMap(Struct, frozen=True):
    board: Board
    picture: Picture | None
    remarks: tuple[str, ...]


class _Point(Struct, frozen=True):
    x: Coordinate
    y: Coordinate


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: list[_Point] | None = None
    position: _Point | None = None
    rotation: Coordinate | None = None
    closed: bool = True


class _Export(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Point] | None] | None = None
    objects_line_of_sight: list[list[_Point] | None] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def is_universal_vtt(raw: Any) -> bool:
    return isinstance(raw, dict) and "resolution" in raw


def read_map(content: bytes) -> ImportedMap:
    check_size(len(content))
    try:
        raw = parsed(utf8(content), "json")
    except Unusable as unusable:
        raise Unusable(f"a Universal VTT map is JSON, and {unusable}") from unusable
    return map_from(raw)


def map_from(raw: Any) -> ImportedMap:
    if not is_universal_vtt(raw):
        raise Unusable("it is not a Universal VTT map: it has no `resolution`")
    try:
        export = msgspec.convert(raw, _Export, strict=False)
    except msgspec.ValidationError as error:
        raise Unusable(f"it is not a sound Universal VTT map: {error}") from error
    size, origin = export.resolution.map_size, export.resolution.map_origin or _Point(0, 0)
    lines = [*filter(None, export.line_of_sight or ()), *map(_closed, filter(None, export.objects_line_of_sight or ()))]
    strokes = (_stroke(start, end, origin) for line in lines for start, end in pairwise(line))
    walls = tuple(stroke for stroke in strokes if stroke[:2] != stroke[2:])
    doors = tuple(_doors(export.portals or [], origin))
    board = board_from(Drawing(ceil(round(size.x, 2)), ceil(round(size.y, 2)), walls=walls, doors=doors))
    remarks = () if walls or doors else ("It has no walls and no doors.",)
    if not (export.image or "").strip():
        return ImportedMap(board, None, remarks)
    try:
        picture = clean_picture(from_base64(export.image or ""), "map")
    except Unusable as unusable:
        return ImportedMap(board, None, (*remarks, f"It is read without its picture, because {unusable}."))
    backdrop = Backdrop(picture.digest, (0, 0, round(size.x * UNIT), round(size.y * UNIT)))
    return ImportedMap(replace(board, plan=replace(board.plan, picture=backdrop)), picture, remarks)


def _closed(outline: list[_Point]) -> list[_Point]:
    first, last = outline[0], outline[-1]
    nearly = len(outline) > 3 and dist((first.x, first.y), (last.x, last.y)) <= NEARLY_CLOSED
    return [*outline[:-1], first] if nearly else outline


def _stroke(start: _Point, end: _Point, origin: _Point) -> Stroke:
    x1, y1, x2, y2 = stroke = start.x - origin.x, start.y - origin.y, end.x - origin.x, end.y - origin.y
    if max(map(abs, stroke)) > FARTHEST:
        raise Unusable(f"it has a point more than {FARTHEST:,} tiles from `map_origin`")
    # Rounding twice sheds the error of the subtraction, so that a cropped export gives the same walls.
    return round(round(x1, 5), 3), round(round(y1, 5), 3), round(round(x2, 5), 3), round(round(y2, 5), 3)


def _doors(portals: list[_Portal], origin: _Point) -> Iterator[DrawnDoor]:
    for number, portal in enumerate(portals, 1):
        if portal.bounds and len(portal.bounds) > 1:
            start = portal.bounds[0]
            end = max(portal.bounds, key=lambda point: dist((point.x, point.y), (start.x, start.y)))
        elif middle := portal.position:
            x, y = cos(portal.rotation or 0) / 2, sin(portal.rotation or 0) / 2
            start, end = _Point(middle.x - x, middle.y - y), _Point(middle.x + x, middle.y + y)
        else:
            raise Unusable(f"portal {number} has neither `bounds` nor `position`")
        yield DrawnDoor(span=_stroke(start, end, origin), state="closed" if portal.closed else "open")
