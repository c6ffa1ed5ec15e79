"""Lights that stand on the map, and the parts of a lit map that are dark."""

from typing import Annotated

from msgspec import Meta

from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Value

MOST_LIGHTS = 1_000
MOST_DARK_AREAS = 200
WIDEST_LIGHT = 150
USUAL_RADIUS = 20

Radius = Annotated[int, Meta(ge=0, le=WIDEST_LIGHT)]


class Light(Value):
    """An entry of `[[lights]]`. Its tile names it."""

    at: Tile
    radius: Radius = USUAL_RADIUS
