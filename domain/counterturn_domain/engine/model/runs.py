"""How far a combatant has walked this turn, and how far just now in a straight line, for the filters that ask."""

from msgspec.structs import replace

from counterturn_domain.engine.model.state import Combatant, Mark
from counterturn_domain.grid.geometry import Tile, steps_between

UNMEASURED: Tile = (0, 0)
"""The way of a run that was made with no map."""


class Run(Mark, tag="straight_run"):
    """The steps that its bearer has taken this turn, one after another and all one way."""

    way: Tile
    feet: int
    placed: str
    """The event of the last of them."""
    followed: bool = False
    """Whether its bearer has since hit or missed with an attack."""


class Walked(Mark, tag="walked"):
    """How far its bearer has walked this turn, whichever way."""

    feet: int


def feet_run(one: Combatant, toward: Combatant | None) -> int:
    """The length of the run that it has just made. One at somebody counts only if it led nearer to the last."""
    run = one.mark(Run)
    if run is None or run.placed != one.placed:
        return 0
    if run.way == UNMEASURED:
        return run.feet
    before = replace(one, at=(one.at[0] - run.way[0], one.at[1] - run.way[1]))
    return run.feet if toward is None or _steps_apart(one, toward) < _steps_apart(before, toward) else 0


def feet_walked(one: Combatant) -> int:
    walked = one.mark(Walked)
    return walked.feet if walked else 0


def _steps_apart(one: Combatant, other: Combatant) -> int:
    return min(steps_between(mine, theirs) for mine in one.tiles for theirs in other.tiles)
