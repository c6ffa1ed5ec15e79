"""Gives a picture's pixels a few rows at a time, so that a large one is not held twice, or if possible at all.

Pillow decodes only whole pictures, at four bytes a pixel if they are in full color. A PNG's rows each depend on the one
above at most, so the common kinds are handed to its decoder in bands.
"""

import zlib
from collections.abc import Iterator

from PIL import Image, ImageFile

BAND_PIXELS = 2**20
_PACKED_BYTES = 2**12
"""How many bytes are unpacked at a time. They can grow a thousandfold."""


def bands(image: ImageFile.ImageFile, content: bytes) -> Iterator[Image.Image]:
    """The picture in bands, from the top. `content` is the file that it was opened from."""
    rows = max(1, BAND_PIXELS // image.width)
    if _is_plain_png(image):
        return _png_bands(image, content, rows)
    return (image.crop((0, top, image.width, min(top + rows, image.height))) for top in range(0, image.height, rows))


def _is_plain_png(image: ImageFile.ImageFile) -> bool:
    """Whether it is a still PNG with its rows in order, and a byte for each of several channels."""
    plain = image.format == "PNG" and not image.info.keys() & {"interlace", "bbox"}
    return plain and image.mode in ("RGB", "RGBA", "LA") and [tile.args for tile in image.tile] == [image.mode]


def _png_bands(image: Image.Image, content: bytes, rows: int) -> Iterator[Image.Image]:
    stride = 1 + image.width * len(image.mode)
    above, unpacked, inflater, left = bytes(stride), bytearray(), zlib.decompressobj(), image.height
    for kind, body in _chunks(content):
        if kind == b"eXIf":
            image.info["exif"] = bytes(body)
        for start in range(0, len(body) if kind == b"IDAT" else 0, _PACKED_BYTES):
            if left and not inflater.eof:
                unpacked += inflater.decompress(body[start : start + _PACKED_BYTES])
            while left and len(unpacked) >= stride * (count := min(rows, left)):
                stored = zlib.compress(above + unpacked[: stride * count], level=0)
                del unpacked[: stride * count]
                band = Image.frombytes(image.mode, (image.width, 1 + count), stored, "zip", image.mode)
                band.info = image.info
                above, left = b"\0" + band.crop((0, count, image.width, count + 1)).tobytes(), left - count
                yield band.crop((0, 1, image.width, count + 1))
    if left:
        raise EOFError("it is cut short")


def _chunks(content: bytes) -> Iterator[tuple[bytes, memoryview]]:
    at = 8
    while at < len(content) and (kind := content[at + 4 : at + 8]) != b"IEND":
        end = at + 8 + int.from_bytes(content[at : at + 4], "big")
        yield kind, memoryview(content)[at + 8 : end]
        at = end + 4
