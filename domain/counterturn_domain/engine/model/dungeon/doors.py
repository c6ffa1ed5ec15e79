"""What more there is to a door than the map says."""

from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Count, Value, Word, Words


class DoorDetails(Value):
    """An entry of `[[doors]]`, which makes one of the map's doors secret, or gives it a key (G47)."""

    at: Tile
    secret: bool = False
    """Whether it is a wall to each side with players, until that finds it."""
    find: Count | None = None
    """The difficulty of finding it, if that is not the usual one."""
    key: Word | None = None
    """The item that unlocks it."""
    found_by: Words = ()
    """The sides that have found it."""
