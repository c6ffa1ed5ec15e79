"""Ground that does something to whoever steps on it."""

from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Name, Value


class Trap(Value):
    """An entry of `[[traps]]`."""

    tiles: tuple[Tile, ...]
    name: Name = ""
