"""An action that has been set aside (C26, C30)."""

from counterturn_domain.engine.declarations import Declaration
from counterturn_domain.engine.mechanics.consequences import yield_turn
from counterturn_domain.engine.mechanics.turns import DelayedEffect
from counterturn_domain.engine.model.state import Combatant, Encounter, Stake, Until
from counterturn_domain.engine.model.steps import Step
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.scene import Scene
from counterturn_domain.readying.awaited import Awaited
from counterturn_domain.readying.rulebook import C30
from counterturn_domain.values import OneOf


class Readied(DelayedEffect, tag="readied"):
    """An action that has been paid for, and waits for its trigger (C26)."""

    when: Awaited
    then: OneOf[Step]
    stored: int = 0
    weapon: str | None = None

    def lapsed(self, state: Encounter, bearer: Combatant) -> bool:
        return bearer.down

    def stake(self, state: Encounter) -> Stake:
        return Stake("the readied action", C30)

    def set_aside(self) -> int:
        return self.stored

    def expire(self, play: Play, who: str) -> None:
        """Gives its cost back, if it has lasted until its owner's turn (C30)."""
        if self.until is not None and self.until.edge == "turn_start":
            play.set(who, play.system.economy.pool, play[who].gauges[play.system.economy.pool] + self.stored)

    @property
    def action(self) -> Declaration:
        assert isinstance(self.then, Declaration)
        return self.then

    def awaits_target(self, scene: Scene) -> bool:
        """Whether it is to be aimed at whoever sets it off (C28)."""
        return self.action.aimed_at(scene, scene.me) != self.action

    def summary(self, state: Encounter, bearer: Combatant) -> str:
        armed = "".join(f" with the {state.name_of(item)}" for item in bearer.gear if item.id == self.weapon)
        return f"{self.action.intent(state)}{armed} when {self.when.describe(state)}"


def set_aside(play: Play, who: str, when: Awaited, then: Step, stored: int, weapon: str | None = None) -> None:
    """Has an action that is paid for wait for its trigger, and ends the turn."""
    until = play[who].next_turn("turn_start")
    if play.state.house_rules.readied_until == "round_end":
        until = Until("round_end", max(play.state.round, 1))
    play.mark(who, Readied(when, then, stored, weapon, until=until))
    yield_turn(play, who)
