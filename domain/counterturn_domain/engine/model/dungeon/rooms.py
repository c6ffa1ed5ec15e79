"""The GM's notes on rooms (G51)."""

from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Name, Text, Value

MOST_ROOMS = 200


class Room(Value):
    """An entry of `[[rooms]]`: a name and a note that are pinned to a tile, for the GM alone."""

    at: Tile
    name: Name = ""
    notes: Text = ""
    entered: bool = False
    """Whether the party has been in it, so that its note is not brought up again."""
