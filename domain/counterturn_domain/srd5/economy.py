"""The action, the bonus action, the reaction and a turn's feet, and when they come back (S2 to S5, S17)."""

from collections.abc import Iterable

from msgspec.structs import replace

from counterturn_domain.engine.declarations import Cost, Declaration
from counterturn_domain.engine.mechanics.consequences import remove_condition
from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.model.figures import Meter
from counterturn_domain.engine.model.state import Combatant, Encounter, Mark
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.system_parts.economy import Economy, NamedCost
from counterturn_domain.srd5.advantage import JustRevealed
from counterturn_domain.srd5.content import Sheet
from counterturn_domain.srd5.rulebook import S3
from counterturn_domain.srd5.states import LostFirstTurn, bears_any, speed

ACTION = Cost(1)
BONUS_ACTION = Cost(gauges={"bonus_action": 1})
REACTION = Cost(gauges={"reaction": 1})

_NOUNS = {"action": "action", "bonus_action": "bonus action", "reaction": "reaction", "legendary": "legendary action"}
ACTION_OR_BONUS = "action_or_bonus"
"""The tag of a condition whose bearer takes only one of the two in a turn (S42)."""

_EITHER = {"action": "bonus_action", "bonus_action": "action"}
_LABELS = {"bonus_action": "Bonus", "movement": "Feet"}


class Interaction(Cost):
    """The cost of handling a thing: nothing for the first of a turn, and an action for each other (S5)."""


class Interacted(Mark, tag="interacted"):
    """Says that its bearer has had this turn's free interaction (S5)."""


class TurnEconomy(Economy):
    """One of each, a speed's worth of feet and any legendary actions, refilled as their owner's turn starts (S3)."""

    door_cost = Interaction()
    named_costs = {
        "free": NamedCost(Interaction(), "Allow it as the free interaction", "as an interaction"),
        "bonus_action": NamedCost(BONUS_ACTION, "Allow it as a bonus action", "as a bonus action"),
    }

    def __init__(self) -> None:
        super().__init__({"action": 1, "bonus_action": 1, "reaction": 1, "movement": 30, "legendary": 0})

    def pools(self, stats: common.Sheet) -> dict[str, int]:
        assert isinstance(stats, Sheet)
        usual = {"action": 1, "bonus_action": 1, "reaction": 1, "movement": stats.speed}
        return usual | {"legendary": stats.legendary_actions} if stats.legendary_actions else usual

    def full(self, one: Combatant, gauge: str) -> int:
        return speed(one) if gauge == "movement" else super().full(one, gauge)

    def meters(self, state: Encounter, one: Combatant) -> Iterable[Meter]:
        return (replace(meter, label=_LABELS.get(meter.key, meter.label)) for meter in super().meters(state, one))

    def amount(self, points: int, gauge: str) -> str:
        if gauge in _NOUNS:
            return f"{points} {_NOUNS[gauge]}{'s' * (points != 1)}"
        return f"{points} ft" if gauge == "movement" else super().amount(points, gauge)

    def due(self, scene: Scene, cost: Cost) -> dict[str, int]:
        if isinstance(cost, Interaction):
            return {"action": int(scene.how == "readied" or scene.me.mark(Interacted) is not None)}
        return super().due(scene, cost)

    def price_tag(self, scene: Scene, cost: Cost) -> str | None:
        return super().price_tag(scene, cost) or ("free" if isinstance(cost, Interaction) else None)

    def cost_objections(self, scene: Scene, step: Declaration, cost: Cost) -> Objections:
        me = scene.me
        for gauge, due in self.due(scene, cost).items():
            if due > (left := me.gauges.get(gauge, 0)):
                if gauge in _NOUNS and not left:
                    return (S3.forbids(f"{me.name} has no {_NOUNS[gauge]} left"),)
                return (step.rule.forbids(f"That costs {self.amount(due, gauge)}, and {me.name} has {left}"),)
        return ()

    def why_not_set_aside(self, cost: Cost) -> str | None:
        is_action = isinstance(cost, Interaction) or (cost.pool == 1 and not cost.gauges)
        return None if is_action else "Only an action or a move can be readied"

    def pay(self, play: Play, scene: Scene, cost: Cost) -> None:
        for gauge, due in self.due(scene, cost).items():
            if gauge in scene.me.gauges:
                play.spend(scene.me.id, gauge, due)
            if due and gauge in _EITHER and bears_any(scene.state, scene.me, ACTION_OR_BONUS):
                play.set(scene.me.id, _EITHER[gauge], 0)
        if isinstance(cost, Interaction):
            play.replace_mark(scene.me.id, Interacted(until=play.state.this_turn))

    def on_declared(self, play: Play, scene: Scene, step: Declaration, cost: Cost) -> None:
        who = scene.me.id
        play.clear(who, JustRevealed)
        if scene.me.hidden and not play[who].hidden:
            play.mark(who, JustRevealed(until=play.state.this_turn))
        if step.prepaid:
            play.set(who, "movement", speed(play[who]))
        if scene.how == "readied":
            play.spend(who, "reaction", 1)

    def on_turn_skipped(self, play: Play, who: str) -> None:
        remove_condition(play, who, "surprised")
        play.mark(who, LostFirstTurn(until=play.state.this_round))
