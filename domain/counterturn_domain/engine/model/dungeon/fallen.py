"""Those who are down or have yielded, as a side under fog remembers them (G36)."""

from typing import Literal

from counterturn_domain.grid.geometry import Tile, footprint
from counterturn_domain.values import Value

Fate = Literal["down", "dead", "yielded"]


class Fallen(Value):
    """One of another side who was last seen out of the fight, and so is expected to stay where it was."""

    id: str
    name: str
    side: str
    at: Tile
    size: int
    fate: Fate
    icon: str = ""

    @property
    def tiles(self) -> tuple[Tile, ...]:
        return footprint(self.at, self.size)
