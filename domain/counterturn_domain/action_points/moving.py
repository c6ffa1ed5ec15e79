"""The price of a move (A4)."""

from counterturn_domain.action_points.rulebook import A4
from counterturn_domain.engine.declarations import Cost, Scene
from counterturn_domain.engine.movement import Walk


class Move(Walk, tag="move"):
    rule = A4

    def cost(self, scene: Scene) -> Cost:
        return Cost(10)
