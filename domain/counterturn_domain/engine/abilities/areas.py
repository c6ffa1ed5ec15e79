"""Whom an ability's area catches."""

from msgspec.structs import replace

from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.model.effects import Area
from counterturn_domain.engine.model.filters import listed
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.space import PLACED, nearest_tile
from counterturn_domain.engine.model.state import Combatant, Encounter, in_turn_order
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile


def center_of(state: Encounter, context: Context) -> Combatant:
    """What areas, pushes and summonings start from: the owner, or for a trap a body on its tile of origin."""
    me = state.fighters[context.me]
    return replace(me, id="", at=context.trap.origin, size=1) if context.trap and context.trap.origin else me


def aim_of(state: Encounter, context: Context) -> Tile:
    """The tile that an area lies on or points at: the chosen one, or else the target's, or else the owner's."""
    if context.at is not None:
        return context.at
    owner = state.fighters[context.me]
    return nearest_tile(state.fighters.get(context.target or "", owner), owner.at)


def spares_owner(area: Area) -> bool:
    """Whether an area leaves out its owner. One that starts from the owner does, unless it `affects` "me"."""
    return area.shape not in PLACED and not (area.affects and "me" in listed(area.affects.relation))


def caught(system: System, state: Encounter, context: Context, area: Area) -> list[str]:
    """Those whom an area affects, in turn order. Where a side cannot tell whether somebody fits, they count."""
    inside = state.space.inside(area, center_of(state, context), aim_of(state, context))
    evaluator, spared = Evaluator(system, state, context), context.owner if spares_owner(area) else None
    fitting = (one for one in inside if one.id != spared and evaluator.fits(area.affects, one.id) is not False)
    return [one.id for one in in_turn_order(fitting)]
