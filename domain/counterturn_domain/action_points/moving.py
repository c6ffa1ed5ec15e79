"""The price of a move (A4)."""

from counterturn_domain.action_points import body
from counterturn_domain.action_points.rulebook import A4
from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.mechanics.movement import Walk
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system_parts.movement_rules import MovementRules


class Move(Walk, tag="move"):
    """Moves along a path, for 10 AP (A4)."""

    rule = A4

    def cost(self, scene: Scene) -> Cost:
        return Cost(10)


class PointsMovement(MovementRules):
    """A move goes as far as the combatant's speed, which hurt legs reduce (A4, A23)."""

    rule = A4

    def allowance(self, one: Combatant, spent: int) -> int:
        return body.speed(one) - spent

    def move_objections(self, one: Combatant) -> Objections:
        return body.move_objections(one)
