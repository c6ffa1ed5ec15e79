"""How much of the map is explored, as one audience is told."""

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.memory import KnownMap
from counterturn_domain.engine.model.fog.known_encounter import KnownEncounter
from counterturn_domain.engine.model.fog.recall import map_known_to
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.grid.strips import strips_of
from counterturn_projections.wire.view import Explored


def explored_map(seen: Encounter) -> KnownMap | None:
    """What is explored, given what an audience knows. For the GM it is the party's, and with no fog it is None."""
    if isinstance(seen, KnownEncounter):
        return seen.sight.explored
    return map_known_to(seen, PARTY) if seen.dungeon.fog else None


def explored_view(explored: KnownMap | None, own: bool) -> Explored | None:
    if explored is None:
        return None
    tiles, squares = (tuple(sorted(strips_of(it))) for it in (explored.tiles, explored.squares))
    return Explored(own, tiles, squares, explored.outlines)
