"""Makes the pieces of a stored picture that a side is sent under fog. None is stored: any node can make it again."""

import asyncio
from base64 import b64encode
from collections import OrderedDict
from collections.abc import Sequence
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
_FINE = 32
"""With so many pixels to a tile, a piece that is off by half of one does not show it, and needs no smoothing."""


class PieceCache:
    """This makes pieces on a worker, and keeps the latest until it is idle. Seats that ask at once share the work."""

    def __init__(self) -> None:
        self._pictures = OrderedDict[str, asyncio.Future[Image.Image]]()
        self._pieces = OrderedDict[tuple[Backdrop, Mask], asyncio.Future[dict[Mask, bytes]]]()
        self._expiry: asyncio.TimerHandle | None = None

    async def pieces(self, store: PictureStore, picture: Backdrop | None, masks: Sequence[Mask]) -> dict[Mask, bytes]:
        """The pieces with these masks, or none if the table does not have the picture. The new ones are one job."""
        if picture is None or not masks:
            return {}
        if self._expiry:
            self._expiry.cancel()
        self._expiry = asyncio.get_running_loop().call_later(limits.IDLE_CACHE_SECONDS, self._empty)
        if any((picture, mask) not in self._pieces for mask in masks):
            whole = await self._decoded(store, picture.digest)
            if whole is None:
                return {}
            if new := [mask for mask in masks if (picture, mask) not in self._pieces]:
                cutting = QUERIES.run(store.table, lambda: {mask: cut(whole, picture.corners, mask) for mask in new})
                self._pieces |= dict.fromkeys(((picture, mask) for mask in new), asyncio.create_task(cutting))
        jobs = {mask: _used(self._pieces, (picture, mask)) for mask in masks}
        _trim(self._pieces, MOST_PIECES)
        return {mask: (await shielded(job))[mask] for mask, job in jobs.items()}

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
        job = _used(self._pictures, digest)
        _trim(self._pictures, MOST_PICTURES)
        return await shielded(job)


def _used(cache: OrderedDict[Key, Kept], key: Key) -> Kept:
    cache.move_to_end(key)
    return cache[key]


def _trim(cache: OrderedDict[Key, Kept], most: int) -> None:
    """Drops what has gone unused the longest."""
    while len(cache) > most:
        cache.popitem(last=False)


def data_address(piece: bytes) -> str:
    """A piece as a `data:` address, which a page can show as it is."""
    return f"data:image/{'webp' if piece.startswith(b'RIFF') else 'jpeg'};base64,{b64encode(piece).decode()}"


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
    smoothing = Image.Resampling.NEAREST if min(across, down) * UNIT >= _FINE else Image.Resampling.BICUBIC
    return _encoded(_only(source, ground).resize(size, smoothing, box))


def _encoded(piece: Image.Image) -> bytes:
    """JPEG, which takes a fraction of WebP's time to write and to read, unless something shows through the piece."""
    encoded = BytesIO()
    if piece.mode == "RGBA" and piece.getchannel("A").getextrema() != (255, 255):
        piece.save(encoded, "WEBP", quality=85, method=0)
    else:
        piece.convert("RGB").save(encoded, "JPEG", quality=85)
    return encoded.getvalue()


def _only(source: Image.Image, ground: Image.Image) -> Image.Image:
    """The pixels that lie well inside the ground. They are also spread over its rim, so that no dark line shows."""
    inside = ground.filter(ImageFilter.BoxBlur(_RIM)).point([0] * 255 + [255], "1")
    if inside.getextrema() == (255, 255):
        return source
    shown = Image.new(source.mode, source.size, "black")
    for reach in (3 * _RIM, _RIM + 1):
        for across, down in product((-reach, reach), repeat=2):
            shown.paste(source, (across, down), inside)
    shown.paste(source, None, inside)
    return shown
