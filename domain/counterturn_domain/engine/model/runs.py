"""How far a combatant has just walked in a straight line, for the filters that ask."""

from counterturn_domain.engine.model.state import Combatant, Mark
from counterturn_domain.grid.geometry import Tile


class Run(Mark, tag="straight_run"):
    """The steps that its bearer has taken this turn, one after another and all one way."""

    way: Tile
    feet: int
    placed: str
    """The event of the last of them."""
    followed: bool = False
    """Whether its bearer has since hit or missed with an attack."""


def feet_run(one: Combatant) -> int:
    run = one.mark(Run)
    return run.feet if run and run.placed == one.placed else 0
