"""The GM's notes on rooms."""

from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Name, Text, Value


class Room(Value):
    """An entry of `[[rooms]]`: a name and a note that are pinned to a tile, for the GM alone."""

    at: Tile
    name: Name = ""
    notes: Text = ""
