"""Which traps a combatant would set off where it is (G48)."""

from collections.abc import Iterator

from counterturn_domain.engine.mechanics.filters import Evaluator
from counterturn_domain.engine.model.dungeon.traps import Trap
from counterturn_domain.engine.model.fog.secrets import knows_the_secrets
from counterturn_domain.engine.model.occasions import Context
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.system import System
from counterturn_domain.grid.geometry import Tile, footprint


def traps_under(system: System, state: Encounter, one: Combatant) -> Iterator[Trap]:
    """The armed traps on a combatant's tiles that do not spare it. What only tells the GM waits for players."""
    tiles = set(one.tiles)
    for trap in state.dungeon.traps:
        spared = one.dead or one.side in trap.spares or (trap.only_tells and knows_the_secrets(state, one.side))
        if trap.armed and not spared and not tiles.isdisjoint(trap.tiles):
            yield from (trap,) * bool(Evaluator(system, state, Context(me=one.id)).fits(trap.affects, one.id))


def traps_entered(system: System, state: Encounter, one: Combatant, start: Tile) -> list[Trap]:
    """Those that it sets off by having just come from `start`."""
    left = set(footprint(start, one.size))
    return [
        trap
        for trap in (traps_under(system, state, one) if start != one.at else ())
        if "step" in trap.moments or ("enters" in trap.moments and left.isdisjoint(trap.tiles))
    ]
