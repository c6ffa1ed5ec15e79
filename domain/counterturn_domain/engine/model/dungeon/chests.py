"""Chests, and what is in them."""

from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Name, Value


class Chest(Value):
    """An entry of `[[chests]]`."""

    at: Tile
    name: Name = ""
