"""A picture that is scaled in bands comes out as if it had been scaled whole."""

import random
from io import BytesIO

import pytest
from PIL import Image, PngImagePlugin

from counterturn_server.importers import picture_bands, pictures
from counterturn_server.importers.errors import UnusableFile


@pytest.fixture(autouse=True)
def small(monkeypatch):
    monkeypatch.setattr(picture_bands, "BAND_PIXELS", 700)
    monkeypatch.setitem(pictures.LONGEST_SIDE, "map", 40)


def saved(mode, kind="PNG", size=(100, 60), **options):
    noise = Image.frombytes("RGBA", (20, 12), random.Random(1).randbytes(960)).resize(size)
    noise.convert(mode).save(file := BytesIO(), kind, **options)
    return file.getvalue()


KINDS = {mode: saved(mode) for mode in ("RGB", "RGBA", "LA", "L", "P", "1")}
KINDS |= {"a clear color": saved("RGB", transparency=Image.open(BytesIO(KINDS["RGB"])).getpixel((9, 9)))}
KINDS |= {"gif": saved("P", "GIF"), "webp": saved("RGBA", "WEBP")}


@pytest.mark.parametrize("content", KINDS.values(), ids=KINDS)
def test_the_pixels_are_the_same(content):
    whole = Image.open(BytesIO(content))
    whole = whole.convert("RGBA" if whole.has_transparency_data else "RGB").resize((40, 24), Image.Resampling.HAMMING)
    scaled = Image.open(BytesIO(pictures.clean_picture(content, "map").webp)).convert(whole.mode)
    assert scaled.tobytes() == whole.point(pictures._LEVELS * len(whole.mode)).tobytes()


def test_a_png_is_never_decoded_whole_and_is_turned_as_it_says(monkeypatch):
    (exif := Image.Exif())[0x0112] = 6
    content = saved("RGB", exif=exif)
    monkeypatch.setattr(PngImagePlugin.PngImageFile, "load", None)
    turned = pictures.clean_picture(content, "map")
    assert (turned.width, turned.height) == (24, 40)


@pytest.mark.parametrize(
    ("content", "cause"), [(KINDS["RGB"][:-900], "cut short"), (saved("1", size=(1, 65_536)), "65,535 a side")], ids=len
)
def test_what_cannot_be_read_says_why(content, cause):
    with pytest.raises(UnusableFile, match=cause):
        pictures.clean_picture(content, "map")
