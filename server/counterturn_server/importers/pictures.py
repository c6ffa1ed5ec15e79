"""Decodes pictures of maps and tokens, scales them for phones, and encodes them again as WebP.

Under fog, the pixels of one room must not depend on those of another. So a map is scaled by a filter that reaches only
one pixel, and is stored without loss: a lossy encoder spreads its errors across the whole picture.
"""

import zlib
from base64 import b64decode
from hashlib import sha256
from io import BytesIO
from typing import Literal

from msgspec import Struct
from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError

from counterturn_domain.stopping import stop_if_asked
from counterturn_server.importers.documents import check_size
from counterturn_server.importers.errors import UnusableFile
from counterturn_server.importers.picture_bands import bands
from counterturn_server.ops.parsing_process import parse_apart

Use = Literal["map", "token"]

MEDIA_TYPE = "image/webp"
LONGEST_SIDE: dict[Use, int] = {"map": 2_560, "token": 256}
MOST_PIXELS: dict[Use, int] = {"map": 128_000_000, "token": 50_000_000}
MOST_PIXELS_A_SIDE = 65_535
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
_FILTER: dict[Use, Image.Resampling] = {"map": Image.Resampling.HAMMING, "token": Image.Resampling.LANCZOS}
_LEVELS = [round(round(level * 63 / 255) * 255 / 63) for level in range(256)]
"""A map keeps 64 levels of each color, which looks the same and saves over a third of its bytes."""

Image.MAX_IMAGE_PIXELS = None  # MOST_PIXELS takes its place, and is checked before anything is decoded.


class Picture(Struct, frozen=True):
    """This is a picture that has been checked, scaled and encoded as WebP."""

    webp: bytes
    width: int
    height: int

    @property
    def digest(self) -> str:
        return sha256(self.webp).hexdigest()


def clean_picture(content: bytes, use: Use, *, saved_as: str = "") -> Picture:
    """Scales a picture and encodes it again, keeping only the pixels of its first frame.

    Encoding loses a little each time. So what a saved encounter holds under its own digest, `saved_as`, stays as it
    is, if it decodes, is small enough, and has nothing in it but pixels.
    """
    stop_if_asked()
    check_size(len(content))
    side = LONGEST_SIDE[use]
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as image:
            _check_pixels(*image.size, use)
            if saved_as == sha256(content).hexdigest() and max(image.size) <= side and _is_bare_webp(content):
                image.load()
                return Picture(content, *image.size)
            scaled = _scaled(image, content, side, _FILTER[use])
    except UnidentifiedImageError as error:
        raise UnusableFile("the picture is not a PNG, JPEG, WebP or GIF") from error
    except (OSError, SyntaxError, ValueError, EOFError, zlib.error) as error:
        raise UnusableFile(f"the picture is damaged: {error}") from error
    encoded = BytesIO()
    if use == "map":
        scaled.point(_LEVELS * len(scaled.mode)).save(encoded, "WEBP", lossless=True, quality=20, method=1, exact=True)
    else:
        scaled.save(encoded, "WEBP", quality=82, method=2)
    return Picture(encoded.getvalue(), *scaled.size)


def from_base64(text: str) -> bytes:
    """Decodes base64, bare or in a `data:` address."""
    try:
        return parse_apart(b64decode, text.rpartition(",")[2] + "==")
    except ValueError as error:
        raise UnusableFile("the picture is not base64") from error


def _check_pixels(width: int, height: int, use: Use) -> None:
    if width * height > MOST_PIXELS[use]:
        most = f"{MOST_PIXELS[use] // 10**6} million"
    elif max(width, height) > MOST_PIXELS_A_SIDE:
        most = f"{MOST_PIXELS_A_SIDE:,} a side"
    else:
        return
    raise UnusableFile(f"the picture is {width} by {height} pixels, and the most is {most}")


def _scaled(image: ImageFile.ImageFile, content: bytes, side: int, resampling: Image.Resampling) -> Image.Image:
    """Scales each band across, and then the whole down. Colors are weighted by their opacity meanwhile."""
    image.draft(None, (side, side))
    width, height = (max(1, round(length * min(1, side / max(image.size)))) for length in image.size)
    mode = "RGBA" if image.has_transparency_data else "RGB"
    weighted = "RGBa" if mode == "RGBA" and (width, height) != image.size else mode
    narrowed, top = Image.new(weighted, (width, image.height)), 0
    for band in bands(image, content):
        stop_if_asked()
        if band.mode.startswith("I"):  # Converting 16-bit gray would clip it to white.
            band = band.point(lambda level: level / 256)
        narrowed.paste(band.convert(mode).convert(weighted).resize((width, band.height), resampling), (0, top))
        top += band.height
    scaled = narrowed.resize((width, height), resampling)
    narrowed.close()
    scaled = scaled.convert(mode)
    scaled.info = dict(image.info)
    ImageOps.exif_transpose(scaled, in_place=True)
    return Image.frombytes(mode, scaled.size, scaled.tobytes())


def _is_bare_webp(content: bytes) -> bool:
    chunks: list[bytes] = []
    at = 12
    while at < len(content) and len(chunks) < 3:
        size = int.from_bytes(content[at + 4 : at + 8], "little")
        chunks.append(content[at : at + 4])
        at += 8 + size + size % 2
    bare = [b"VP8L"], [b"VP8 "], [b"VP8X", b"ALPH", b"VP8 "]
    return content[8:12] == b"WEBP" and at == len(content) and chunks in bare
