"""How actions are paid, and when they come back (C1, C4 to C7)."""

from collections.abc import Iterable

from counterturn_domain.counter_actions import moving, pool
from counterturn_domain.counter_actions.content import Sheet
from counterturn_domain.counter_actions.pool import ActionCost, FreeActions, free_in, takes_full_turn
from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.conditions import Condition
from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system_parts.economy import Economy, NamedCost


class ActionEconomy(Economy):
    """A pool of actions that refills each round, with free actions and full turns (C1, C4, C5)."""

    door_cost = ActionCost(free=1)
    search_cost = Cost(2)
    named_costs = {
        "free": NamedCost(ActionCost(free=1), "Allow it as a free action", "as a free action"),
        "full_turn": NamedCost(ActionCost(full_turn=True), "Allow it as a full turn", "for a full turn"),
    }

    def __init__(self) -> None:
        super().__init__({"actions": 3})

    def pools(self, stats: common.Sheet) -> dict[str, int]:
        assert isinstance(stats, Sheet)
        return {"actions": stats.actions}

    def full(self, one: Combatant, gauge: str) -> int:
        return pool.full_actions(one)

    def meters(self, state: Encounter, one: Combatant) -> Iterable[Meter]:
        yield from super().meters(state, one)
        feet = one.gauges["movement"] if state.turn == one.id else 0
        yield Meter("movement", "Feet", "pool", feet, moving.speed(one))

    def due(self, scene: Scene, cost: Cost) -> dict[str, int]:
        """Each free action that is an even one of the turn costs 1 (C4)."""
        due = cost.pool
        if isinstance(cost, ActionCost) and cost.free:
            taken = pool.free_actions(scene.me)
            due += (taken + cost.free) // 2 - taken // 2
        return {"actions": due, **cost.gauges}

    def drain(self, scene: Scene, cost: Cost) -> dict[str, int]:
        return {"actions": pool.full_actions(scene.me)} if takes_full_turn(cost) else self.due(scene, cost)

    def price_tag(self, scene: Scene, cost: Cost) -> str | None:
        if takes_full_turn(cost):
            return "full turn"
        return super().price_tag(scene, cost) or ("free" if free_in(cost) else None)

    def cost_objections(self, scene: Scene, step: Declaration, cost: Cost) -> Objections:
        if takes_full_turn(cost):
            return pool.full_turn_objections(scene, step)
        return super().cost_objections(scene, step, cost)

    def why_not_set_aside(self, cost: Cost) -> str | None:
        return "What takes a full turn cannot be readied" if takes_full_turn(cost) else None

    def mark_at_risk(self, scene: Scene, step: Declaration) -> Mark | None:
        """What is put to the GM on a turn counts once it has a price, so it is warned of too."""
        return pool.task_ended_by(scene, step) if scene.question is None or step.is_counted(scene) else None

    def pay(self, play: Play, scene: Scene, cost: Cost) -> None:
        super().pay(play, scene, cost)
        if free := free_in(cost):
            play.replace_mark(scene.me.id, FreeActions(pool.free_actions(scene.me) + free, until=play.state.this_turn))

    def on_declared(self, play: Play, scene: Scene, step: Declaration, cost: Cost) -> None:
        pool.record_declaration(play, scene, step, cost)

    def on_round_start(self, play: Play, who: str) -> None:
        self.refill(play, who)

    def on_turn_start(self, play: Play, who: str) -> None:
        play.set(who, "movement", moving.speed(play[who]))
        stances = [mark for mark in play[who].all(Condition) if mark.name in play.system.stances and mark.until is None]
        play.unmark(who, *stances)
