"""Lights that stand on the map."""

from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Feet, Value


class Light(Value):
    """An entry of `[[lights]]`."""

    at: Tile
    radius: Feet = 20
