"""Moving (S4)."""

from counterturn_domain.engine.mechanics.movement import Walk
from counterturn_domain.srd5.rulebook import S4


class Move(Walk, tag="move"):
    """Walks a path."""

    rule = S4
