"""The part of a rule system that says who can move, and how far."""

from collections.abc import Callable
from typing import ClassVar, Self

from counterturn_domain.engine.model.conditions import held_in_place, with_conditions
from counterturn_domain.engine.model.state import Combatant
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objection, Objections, Rule
from counterturn_domain.engine.rulebook import G3
from counterturn_domain.engine.scene import Scene
from counterturn_domain.grid.geometry import Tile
from counterturn_domain.values import Value


class Gait(Value):
    """The state of a move that bears on what its next step costs, such as how many diagonals it has taken."""

    odd_diagonals: bool = False
    effort: int = 1
    """How many times over each step is paid for."""

    def turning(self, way: Tile) -> tuple[int, Self]:
        """The extra feet for heading this way, in a system that charges for turns."""
        return 0, self


class MovementRules:
    """The limits of a move. By default each goes as far as the sheet's `speed`."""

    rule: ClassVar[Rule] = G3
    """The rule that limits how far a move goes."""

    def allowance(self, one: Combatant, spent: int) -> int:
        """The feet left to a move that has gone `spent` feet."""
        return with_conditions(one, "speed", one.sheet.speed) - spent

    def move_objections(self, one: Combatant) -> Objections:
        """What keeps a combatant from moving at all."""
        return held_in_place(one)

    def closed_ground(self, scene: Scene) -> Callable[[Tile], Objection | None] | None:
        """What gives the objection to each tile that the declarer will not choose to enter, if there can be any."""
        return None

    def gait(self, scene: Scene) -> Gait:
        """The gait in which a combatant takes its next step."""
        return Gait(bool(scene.me.gauges.get("diagonals")))

    def on_conditions_changed(self, play: Play, before: Combatant) -> None:
        """Runs when a combatant's conditions may have changed its speed, for a system with a gauge of feet."""

    def after_step(self, play: Play, who: str, feet: int, way: Tile) -> None:
        """Runs after each step of a move, before any reaction to it."""
