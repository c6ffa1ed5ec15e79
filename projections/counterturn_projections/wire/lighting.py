"""Light and darkness, as a view has them."""

from msgspec import Struct


class LightView(Struct, frozen=True, gc=False):
    """A light that an audience sees."""

    at: tuple[int, int]
    radius: int
    standing: bool
    """Whether it is one of the map's own, which rulings name by its tile, and no creature's or dropped thing's."""


class Lighting(Struct, frozen=True, gc=False):
    """What an audience knows of light and darkness."""

    dark: bool
    """Whether the whole map is dark."""
    lights: tuple[LightView, ...]
    shade: tuple[tuple[int, int, int, int], ...]
    """The unlit tiles, as the left, top, right and bottom tiles of rectangles. A side gets only those that it sees."""
    darkness: tuple[tuple[int, int, int, int], ...] = ()
    """For the GM alone, the dark parts of a lit map, whatever lights them."""
