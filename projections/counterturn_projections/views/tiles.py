"""The one place where a view decides whether to show where something is."""

from msgspec import UNSET, UnsetType

from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.grid.geometry import Tile


def shown_tile(state: Encounter, at: Tile) -> Tile | UnsetType:
    """The tile, unless there is no map: it then names a spot that nobody is shown (G56)."""
    return at if state.has_map else UNSET
