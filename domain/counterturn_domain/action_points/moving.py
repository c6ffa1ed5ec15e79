"""The price of a move (A4)."""

from counterturn_domain.action_points.rulebook import A4
from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.movement import Walk
from counterturn_domain.engine.scene import Scene


class Move(Walk, tag="move"):
    rule = A4

    def cost(self, scene: Scene) -> Cost:
        return Cost(10)
