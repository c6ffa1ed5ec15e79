"""Reads Universal VTT maps, as Dungeondraft, Dungeon Alchemist and others export them."""

from collections import Counter
from collections.abc import Iterator
from itertools import pairwise
from math import ceil, cos, dist, sin
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from counterturn_domain.engine.model.dungeon.lights import MOST_LIGHTS, Light
from counterturn_domain.error_messages import in_words
from counterturn_domain.grid.barriers import JAMB
from counterturn_domain.grid.board import Board
from counterturn_domain.grid.floor_plan import Backdrop
from counterturn_domain.grid.geometry import UNIT, Segment, Tile, touch
from counterturn_domain.grid.points import Point, along, length
from counterturn_server.importers.documents import check_size, parsed, utf8
from counterturn_server.importers.errors import UnusableFile, counted
from counterturn_server.importers.lights import placed
from counterturn_server.importers.maps import (
    FARTHEST,
    Coordinate,
    Drawing,
    DrawnDoor,
    board_from,
    check_drawing,
    stroke_of,
)
from counterturn_server.importers.pictures import Picture, clean_picture, from_base64
from counterturn_server.importers.windows import cut_for, flush_with

SUFFIXES = (".dd2vtt", ".uvtt", ".df2vtt")

NEARLY_CLOSED = 50
"""An object's outline whose ends are this close, in thousandths of a tile, is meant to be closed."""


class ImportedMap(Struct, frozen=True):
    """This is a map read from an export, with its picture and the remarks on what was left out."""

    board: Board
    picture: Picture | None
    remarks: tuple[str, ...]
    lights: tuple[Light, ...] = ()


class _Pair(Struct, frozen=True):
    x: Coordinate
    y: Coordinate


class _Resolution(Struct):
    map_size: _Pair
    map_origin: _Pair | None = None


class _Portal(Struct):
    bounds: list[Any] | None = None
    position: Any = None
    rotation: Coordinate | None = None
    closed: bool | None = None


class _Export(Struct):
    """This is the exported file. Its points are left unread here, so that a broken one loses only its own wall."""

    resolution: _Resolution
    line_of_sight: list[list[Any] | None] | None = None
    objects_line_of_sight: list[list[Any] | None] | None = None
    portals: list[_Portal | None] | None = None
    lights: Any = None
    image: str | None = None


def is_universal_vtt(raw: Any) -> bool:
    return isinstance(raw, dict) and "resolution" in raw


def read_map(content: bytes) -> ImportedMap:
    check_size(len(content))
    try:
        raw = parsed(utf8(content), "json")
    except UnusableFile as unusable:
        raise UnusableFile(f"a Universal VTT map is JSON, and {unusable}") from unusable
    return map_from(raw)


def map_from(raw: Any) -> ImportedMap:
    if not is_universal_vtt(raw):
        raise UnusableFile("it is not a Universal VTT map: it has no `resolution`")
    try:
        export = msgspec.convert(raw, _Export, strict=False)
    except msgspec.ValidationError as error:
        raise UnusableFile(f"it is not a sound Universal VTT map: {in_words(error, kind=_Export, raw=raw)}") from error
    reader = _WallReader(export)
    board, remarks = board_from(reader.drawing), tuple(reader.remarks())
    listed = export.lights if isinstance(export.lights, list) else []
    if lights := placed(board, filter(None, map(reader.light, listed[: 10 * MOST_LIGHTS]))):
        remarks += (f"It has {counted(len(lights), 'light')}, which will matter if you make the map dark.",)
    if not (export.image or "").strip():
        return ImportedMap(board, None, remarks, lights)
    try:
        picture = clean_picture(from_base64(export.image or ""), "map")
    except UnusableFile as unusable:
        return ImportedMap(board, None, (*remarks, f"It is read without its picture, because {unusable}."), lights)
    size = export.resolution.map_size
    backdrop = Backdrop(picture.digest, (0, 0, round(size.x * UNIT), round(size.y * UNIT)))
    return ImportedMap(replace(board, plan=replace(board.plan, picture=backdrop)), picture, remarks, lights)


class _WallReader:
    """The walls, doors and windows of an export that lie on its map, and a count of what was left out."""

    def __init__(self, export: _Export) -> None:
        size = export.resolution.map_size
        self._size = ceil(round(size.x, 2)), ceil(round(size.y, 2))
        self._origin = export.resolution.map_origin or _Pair(0, 0)
        self._broken, self._outside = Counter[str](), Counter[str]()
        lines = [[*map(self._point, line or ())] for line in export.line_of_sight or ()]
        lines += [_closed([*map(self._point, line or ())]) for line in export.objects_line_of_sight or ()]
        spans = (start and end and (*start, *end) for line in lines for start, end in pairwise(line))
        walls = [span for span in spans if self._admit("wall segment", span) and span]
        doors, windows = self._openings([*filter(None, export.portals or ())])
        drawing = Drawing(
            *self._size,
            walls=tuple(map(stroke_of, walls)),
            windows=tuple(map(stroke_of, windows)),
            doors=tuple(DrawnDoor(span=stroke_of(span)) for span in doors),
        )
        check_drawing(drawing)
        walls = [*cut_for(windows, walls, self._size)]
        windows = [*flush_with(walls, windows)]
        self.drawing = replace(drawing, walls=tuple(map(stroke_of, walls)), windows=tuple(map(stroke_of, windows)))

    def remarks(self) -> Iterator[str]:
        drawing = self.drawing
        if not (drawing.walls or drawing.doors or drawing.windows):
            yield "It has no walls and no doors."
        for left_out, why in ((self._outside, "outside the map"), (self._broken, "because of a broken point")):
            if left_out:
                yield f"Left out, {why}: {' and '.join(counted(number, kind) for kind, number in left_out.items())}."
        if drawing.windows:
            yield (
                f"It has {counted(len(drawing.windows), 'window')}: a portal that is not closed is taken for one. "
                "Make a door of any that people should walk through."
            )

    def light(self, raw: Any) -> tuple[Point, float] | None:
        """A light's position and its range in tiles, or None if it is broken."""
        try:
            point, tiles = self._point(raw["position"]), float(raw["range"])
        except (TypeError, KeyError, ValueError, OverflowError):
            return None
        return (point, tiles) if point and tiles > 0 else None

    def _point(self, raw: Any) -> Point | None:
        """A point measured from the map's corner, or None if it is broken or too far away."""
        try:
            x, y = float(raw["x"]) - self._origin.x, float(raw["y"]) - self._origin.y
        except (TypeError, KeyError, ValueError, OverflowError):
            return None
        if not (abs(x) <= FARTHEST and abs(y) <= FARTHEST):
            return None
        # Rounding in steps sheds the error of the subtraction, so that a cropped export gives the same walls.
        return round(round(round(x, 5), 3) * UNIT), round(round(round(y, 5), 3) * UNIT)

    def _openings(self, portals: list[_Portal]) -> tuple[list[Segment], list[Segment]]:
        """The doors and the windows. Portals on the same spot are one, and a door if any of them is."""
        doors, windows = dict[frozenset[Point], Segment](), dict[frozenset[Point], Segment]()
        for portal in portals:
            span = self._span(portal)
            if self._admit("portal", span) and span:
                (windows if portal.closed is False else doors).setdefault(frozenset((span[:2], span[2:])), span)
        return [*doors.values()], [span for ends, span in windows.items() if ends not in doors]

    def _span(self, portal: _Portal) -> Segment | None:
        """Without two sound bounds, a portal is one tile wide around its position."""
        if len(set(bounds := [*filter(None, map(self._point, portal.bounds or ()))])) > 1:
            return *bounds[0], *max(bounds, key=lambda point: dist(point, bounds[0]))
        if middle := self._point(portal.position):
            x, y = (round(part(portal.rotation or 0) * UNIT / 2) for part in (cos, sin))
            return middle[0] - x, middle[1] - y, middle[0] + x, middle[1] + y
        return None

    def _admit(self, kind: str, span: Segment | None) -> bool:
        """Whether it belongs in the drawing. What does not is counted, unless it is only a repeated point."""
        if span is None:
            self._broken[kind] += 1
        elif span[:2] != span[2:]:
            if _is_on_map(span, self._size):
                return True
            self._outside[kind] += 1
        return False


def _closed(outline: list[Point | None]) -> list[Point | None]:
    if len(outline) > 3 and (first := outline[0]) and (last := outline[-1]) and dist(first, last) <= NEARLY_CLOSED:
        return [*outline[:-1], first]
    return outline


def _is_on_map(span: Segment, size: Tile) -> bool:
    """What runs along the edge is on the map, and what only ends at the edge is not."""
    right, bottom = size[0] * UNIT, size[1] * UNIT
    tip = min(JAMB, length(span) // 2)
    x1, y1, x2, y2 = inner = *along(span, tip), *along(span, length(span) - tip)
    if any(0 <= x <= right and 0 <= y <= bottom for x, y in ((x1, y1), (x2, y2))):
        return True
    return touch(inner, (0, 0, right, bottom)) or touch(inner, (right, 0, 0, bottom))
