"""Makes the pieces of a stored picture that a side is sent under fog. None is stored: any node can make it again."""

import asyncio
from collections import OrderedDict
from functools import partial
from io import BytesIO
from itertools import product
from math import ceil, floor
from typing import TypeVar

from PIL import Image, ImageDraw, ImageFilter

from counterturn_domain.grid.floor_plan import Backdrop
from counterturn_domain.grid.geometry import UNIT
from counterturn_projections.views.picture_pieces import Mask
from counterturn_projections.wire.view import Segment
from counterturn_server.ops import limits
from counterturn_server.ops.workers import QUERIES, shielded
from counterturn_server.repository.pictures import PictureStore

Key = TypeVar("Key")
Kept = TypeVar("Kept")

MOST_PICTURES = 4
"""A decoded picture takes up to 26 MB."""
MOST_PIECES = 1_024
"""A piece takes about 10 kB."""

_RIM = 2
"""This many pixels inside the edge are left out, since drawing the mask and scaling the picture each blur it by one."""
_MARGIN = 4 * _RIM


class PieceCache:
    """This makes pieces on a worker, and keeps the latest until it is idle. Seats that ask at once share the work."""

    def __init__(self) -> None:
        self._pictures = OrderedDict[str, asyncio.Future[Image.Image]]()
        self._pieces = OrderedDict[tuple[Backdrop, Mask], asyncio.Future[bytes]]()
        self._expiry: asyncio.TimerHandle | None = None

    async def piece(self, store: PictureStore, picture: Backdrop | None, mask: Mask) -> bytes | None:
        """A piece as WebP, or None if the table does not have the picture."""
        if picture is None:
            return None
        if self._expiry:
            self._expiry.cancel()
        self._expiry = asyncio.get_running_loop().call_later(limits.IDLE_CACHE_SECONDS, self._empty)
        if (picture, mask) not in self._pieces:
            whole = await self._decoded(store, picture.digest)
            if whole is None:
                return None
            if (picture, mask) not in self._pieces:
                cutting = partial(cut, whole, picture.corners, mask)
                self._pieces[picture, mask] = asyncio.create_task(QUERIES.run(store.table, cutting))
        return await _used(self._pieces, (picture, mask), MOST_PIECES)

    def _empty(self) -> None:
        self._pictures.clear()
        self._pieces.clear()

    async def _decoded(self, store: PictureStore, digest: str) -> Image.Image | None:
        if digest not in self._pictures:
            webp = await store.get(digest)
            if webp is None:
                return None
            if digest not in self._pictures:
                self._pictures[digest] = asyncio.create_task(QUERIES.run(store.table, partial(_decode, webp)))
        return await _used(self._pictures, digest, MOST_PICTURES)


async def _used(cache: OrderedDict[Key, asyncio.Future[Kept]], key: Key, most: int) -> Kept:
    """Waits for something in a cache, and drops what has gone unused the longest."""
    cache.move_to_end(key)
    if len(cache) > most:
        cache.popitem(last=False)
    return await shielded(cache[key])


def _decode(webp: bytes) -> Image.Image:
    with Image.open(BytesIO(webp), formats=("WEBP",)) as image:
        return image.copy()


def cut(whole: Image.Image, corners: Segment, mask: Mask) -> bytes:
    """One piece of a picture with these corners. It is masked first, and only then scaled and encoded."""
    across, down = whole.width / (corners[2] - corners[0]), whole.height / (corners[3] - corners[1])
    left = floor((mask.corners[0] - corners[0]) * across) - _MARGIN
    top = floor((mask.corners[1] - corners[1]) * down) - _MARGIN

    def pixel(x: int, y: int) -> tuple[float, float]:
        return (x - corners[0]) * across - left, (y - corners[1]) * down - top

    box = (*pixel(*mask.corners[:2]), *pixel(*mask.corners[2:]))
    source = whole.crop((left, top, left + ceil(box[2]) + _MARGIN, top + ceil(box[3]) + _MARGIN))
    ground = Image.new("L", source.size)
    pen = ImageDraw.Draw(ground)
    for x, y, count in mask.squares:
        pen.rectangle((pixel(x * UNIT, y * UNIT), pixel((x + count) * UNIT, (y + 1) * UNIT)), 255)
    for polygon in mask.outlines:
        pen.polygon([pixel(*point) for point in polygon], 255)
    size = ceil(box[2] - box[0]), ceil(box[3] - box[1])
    encoded = BytesIO()
    _only(source, ground).resize(size, Image.Resampling.BICUBIC, box).save(encoded, "WEBP", quality=85, method=0)
    return encoded.getvalue()


def _only(source: Image.Image, ground: Image.Image) -> Image.Image:
    """The pixels that lie well inside the ground. They are also spread over its rim, so that no dark line shows."""
    inside = ground.filter(ImageFilter.BoxBlur(_RIM)).point([0] * 255 + [255], "1")
    if inside.getextrema() == (255, 255):
        return source
    shown = Image.new(source.mode, source.size)
    for reach in (3 * _RIM, 2 * _RIM, _RIM):
        for across, down in product((-reach, reach, 0), repeat=2):
            shown.paste(source, (across, down), inside)
    return shown
