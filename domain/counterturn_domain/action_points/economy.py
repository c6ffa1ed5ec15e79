"""The pool of action points (A1, A2)."""

from collections.abc import Iterable

from counterturn_domain.action_points.attacks import Attack
from counterturn_domain.action_points.content import (
    Sheet,
    house,
)
from counterturn_domain.action_points.rulebook import A1, A30
from counterturn_domain.action_points.strike import FollowUp
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.mechanics.rolls import score_total, total
from counterturn_domain.engine.mechanics.unused_marks import lose
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.state import Combatant, Encounter
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Term
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system_parts.economy import Economy


def pool_terms(stats: common.Sheet) -> tuple[Term, ...]:
    """What the pool adds up from (A1)."""
    assert isinstance(stats, Sheet)
    return (
        A1.term("base", 20),
        A1.term("STR", stats.strength),
        A1.term("DEX", stats.dexterity),
        A1.term("END", 2 * stats.endurance),
        A1.term("athletics", 2 * stats.skill("athletics")),
        A1.term("bonus", stats.bonus_ap),
    )


class PointsEconomy(Economy):
    """One pool of AP, whose size follows from the sheet (A1, A2)."""

    door_cost = Cost(2)
    search_cost = Cost(10)
    readying_rule = A30

    def __init__(self) -> None:
        super().__init__({"ap": 20})

    def pools(self, stats: common.Sheet) -> dict[str, int]:
        return {"ap": max(0, total(pool_terms(stats)))}

    def full(self, one: Combatant, gauge: str) -> int:
        return score_total(one, "pool", total(pool_terms(one.sheet)))

    def meters(self, state: Encounter, one: Combatant) -> Iterable[Meter]:
        yield Meter("ap", "AP", "pool", one.gauges["ap"], self.full(one, "ap"))

    def amount(self, points: int, gauge: str) -> str:
        return f"{points} AP" if gauge == "ap" else super().amount(points, gauge)

    def reserve(self, one: Combatant) -> int:
        """The AP for a parry, or without a weapon for one, for a dodge."""
        return 5 if one.held("main") is None else 10

    def readying_objections(self, state: Encounter) -> Objections:
        if not house(state).readied_actions:
            yield A30.forbids("This table does not play with readied actions")

    def on_declared(self, play: Play, scene: Scene, step: Declaration, cost: Cost) -> None:
        if isinstance(step, Attack) and step.follows_up(scene):
            play.clear(scene.me.id, FollowUp)
        elif chance := scene.me.mark(FollowUp):
            lose(play, scene.me.id, chance, "by not taking it at once")

    def on_round_start(self, play: Play, who: str) -> None:
        if house(play.state).ap_refill == "round":
            self.refill(play, who)

    def on_turn_start(self, play: Play, who: str) -> None:
        if house(play.state).ap_refill == "turn":
            self.refill(play, who)
