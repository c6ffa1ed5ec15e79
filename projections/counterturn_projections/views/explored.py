"""How much of the map is explored, as one audience is told."""

from collections.abc import Collection

from counterturn_domain.engine.model.content import PARTY
from counterturn_domain.engine.model.dungeon.memory import KnownMap
from counterturn_domain.engine.model.fog.known_encounter import KnownEncounter
from counterturn_domain.engine.model.knowledge import known
from counterturn_domain.engine.model.state import Encounter
from counterturn_domain.engine.model.table import Table
from counterturn_domain.grid.floor_plan import Backdrop
from counterturn_domain.grid.strips import strips_of
from counterturn_projections.audience import Audience
from counterturn_projections.views.picture_pieces import Mask, masks
from counterturn_projections.wire.view import Explored, FallenView


def explored_map(seen: Encounter) -> KnownMap | None:
    """What is explored, given what an audience knows. For the GM it is the party's, and with no fog it is None."""
    if seen.dungeon.fog and not isinstance(seen, KnownEncounter):
        seen = known(seen, PARTY)
    return seen.sight.explored if isinstance(seen, KnownEncounter) else None


def explored_view(explored: KnownMap | None, own: bool, picture: Backdrop | None, encounter: int) -> Explored | None:
    if explored is None:
        return None
    tiles, squares = (tuple(sorted(strips_of(it))) for it in (explored.tiles, explored.squares))
    shown = masks(picture, explored.squares, explored.outlines) if own and picture else ()
    return Explored(own, tiles, squares, explored.outlines, tuple(sorted(mask.piece(encounter) for mask in shown)))


def fallen_views(seen: Encounter) -> tuple[FallenView, ...]:
    fallen = seen.fallen if isinstance(seen, KnownEncounter) else ()
    return tuple([FallenView(one.name, one.side, one.at, one.size, one.fate, one.icon) for one in fallen])


def masks_named(table: Table, audience: Audience, names: Collection[str]) -> dict[str, Mask]:
    """By name, the masks of those of these pieces that are in the audience's view of this table."""
    picture, explored = table.encounter.board.plan.picture, explored_map(audience.knows(table.encounter))
    if picture is None or explored is None:
        return {}
    places = {name.partition(".")[0] for name in names}
    there = (mask for mask in masks(picture, explored.squares, explored.outlines) if mask.place in places)
    return {name: mask for mask in there if (name := mask.piece(table.first).name) in names}
