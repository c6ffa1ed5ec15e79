"""The icons' drawings, which the client's build writes to one file. A page is given only those that it shows."""

from collections.abc import Iterable
from functools import lru_cache

import msgspec

DRAWINGS = "icons.json"


def drawings_of(built: bytes, names: Iterable[str]) -> dict[str, str]:
    """The SVG path of each of these icons that the built file has, in a box 512 units wide."""
    drawings = _read(built)
    return {name: drawings[name] for name in names if name in drawings}


@lru_cache(1)
def _read(built: bytes) -> dict[str, str]:
    return msgspec.json.decode(built, type=dict[str, str])
