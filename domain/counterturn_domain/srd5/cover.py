"""Cover, from the map or by the GM's word (S10)."""

from counterturn_domain.engine.model.conditions import has
from counterturn_domain.engine.model.space import closest_tiles, nearest_tile
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.rule import Term
from counterturn_domain.grid.cover import corners_hidden
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.srd5.content import house
from counterturn_domain.srd5.rulebook import S10

_HALF, _THREE_QUARTERS = (S10.term("half cover", 2),), (S10.term("three-quarters cover", 5),)
RULED_COVER = {"no_cover": (), "three_quarters_cover": _THREE_QUARTERS, "half_cover": _HALF}
"""The conditions by which the GM says what cover a combatant has."""


def cover(state: Encounter, source: Combatant | Tile, target: Combatant) -> tuple[Term, ...]:
    """What cover adds to a target's AC or Dexterity save, against a creature or an area that spreads from a tile."""
    for name, terms in RULED_COVER.items():
        if has(target, name):
            return terms
    if not (state.has_map and house(state).cover_from_map):
        return ()
    if isinstance(source, Combatant):
        eyes, line = source.tiles, closest_tiles(source, target)
    else:
        eyes, line = (source,), (source, nearest_tile(target, source))
    hidden = min(corners_hidden(state.board, eye, tile) for eye in eyes for tile in target.tiles)
    if hidden > 2:
        return _THREE_QUARTERS
    others = (one for one in state.fighters.values() if one.id != target.id and not (one.down or one.hidden))
    screened = any(_crosses(*line, tile) for one in others if line[0] not in one.tiles for tile in one.tiles)
    return _HALF if hidden or screened else ()


def _crosses(start: Tile, end: Tile, tile: Tile) -> bool:
    """Whether the line between the middles of two tiles runs through a third, and does not only graze a corner."""
    (run, rise), (x, y) = (end[0] - start[0], end[1] - start[1]), (tile[0] - start[0], tile[1] - start[1])
    between = min(0, run) <= x <= max(0, run) and min(0, rise) <= y <= max(0, rise)
    return between and 2 * abs(run * y - rise * x) < abs(run) + abs(rise)
