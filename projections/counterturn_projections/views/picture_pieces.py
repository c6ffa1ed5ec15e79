"""Divides what a side has explored of a map's picture into square pieces, so that a step changes only a few (G36)."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from itertools import product

import msgspec

from counterturn_domain.grid.floor_plan import Backdrop
from counterturn_domain.grid.geometry import UNIT
from counterturn_domain.grid.tile_sets import TileSet
from counterturn_domain.values import Value
from counterturn_projections.wire.view import Piece, Polygon, Segment, Strip

PIECES_ACROSS = 10
"""The most along the longer side of a picture."""
_FEWEST_TILES = 4
_OVERLAP = 8
"""A piece runs on under its neighbors by this many thousandths of its side, so that no seam shows."""


class Mask(Value):
    """The explored ground on one piece and a tile around it. It says nothing of what the picture shows."""

    place: str
    corners: Segment
    squares: tuple[Strip, ...]
    outlines: tuple[Polygon, ...]

    def piece(self, encounter: int) -> Piece:
        """The piece as a side is told of it. An encounter, given by its first entry, has only one picture."""
        digest = blake2b(msgspec.json.encode((encounter, self)), digest_size=8).hexdigest()
        return Piece(f"{self.place}.{digest}", self.corners)


def masks(picture: Backdrop, squares: TileSet, outlines: Iterable[Polygon]) -> list[Mask]:
    """The mask of each piece that has explored ground on it."""
    left, top, right, bottom = picture.corners
    side = max(_FEWEST_TILES, -(-max(right - left, bottom - top) // (PIECES_ACROSS * UNIT)))

    def near(first: int, last: int) -> range:
        return range(max(first - 1, 0) // side, (last + 1) // side + 1)

    strips, polygons = (
        defaultdict[tuple[int, int], list[Strip]](list),
        defaultdict[tuple[int, int], list[Polygon]](list),
    )
    shown = set[tuple[int, int]]()
    for x, y, count in squares.strips():
        shown.update((column, y // side) for column in range(x // side, (x + count - 1) // side + 1))
        for column, row in product(near(x, x + count - 1), near(y, y)):
            start, end = max(x, column * side - 1), min(x + count, (column + 1) * side + 1)
            strips[column, row].append((start, y, end - start))
    for polygon in outlines:
        x, y = (min(along) // UNIT for along in zip(*polygon, strict=True))
        shown.add((x // side, y // side))
        for place in product(near(x, x), near(y, y)):
            polygons[place].append(polygon)

    def on_picture() -> Iterator[Mask]:
        for place in sorted(shown):
            x1, y1 = (at * side * UNIT for at in place)
            x2, y2 = (at + side * (UNIT + _OVERLAP) for at in (x1, y1))
            corners = max(x1, left), max(y1, top), min(x2, right), min(y2, bottom)
            if corners[0] < corners[2] and corners[1] < corners[3]:
                yield Mask(f"{place[0]}-{place[1]}", corners, tuple(strips[place]), tuple(polygons[place]))

    return list(on_picture())
