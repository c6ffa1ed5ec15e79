"""What more there is to a door than the map says."""

from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Number, Value, Word


class DoorDetails(Value):
    """An entry of `[[doors]]`."""

    at: Tile
    secret: Number | None = None
    """The difficulty of finding it, if it is a wall to each side until then."""
    key: Word | None = None
    """The item that unlocks it."""
