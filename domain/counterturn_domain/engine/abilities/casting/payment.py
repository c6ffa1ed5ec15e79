"""What an ability costs at each rank, and paying that (G23)."""

from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.forms import humanize
from counterturn_domain.engine.mechanics.damage import check_health
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.play import Play
from counterturn_domain.engine.rule import Objections, Rule
from counterturn_domain.engine.scene import Scene
from counterturn_domain.values import Value


class Price(Value):
    """What one use costs. The system's `Economy` takes the pools' share, and the rest goes as it is performed."""

    pools: Cost
    gauges: dict[str, int]

    def gauges_in_words(self) -> str:
        return ", ".join(_in_words(points, gauge) for gauge, points in self.gauges.items())

    def objections(self, scene: Scene, rule: Rule) -> Objections:
        """Why the share that is not the pools' cannot be paid."""
        me = scene.me
        for gauge, points in self.gauges.items():
            held = _held_in(scene, gauge)
            left, costs = me.gauges.get(held, 0), f"That costs {_in_words(points, gauge)}"
            if points > left:
                yield rule.forbids(f"{costs}, and {me.name} has {left}")
            elif points == left and held == _held_in(scene, "health"):
                yield rule.forbids(f"{costs}, which is all that {me.name} has")

    def pay_gauges(self, play: Play, scene: Scene) -> None:
        who, health = scene.me.id, scene.system.health.gauges(scene.me.sheet)
        for gauge, points in self.gauges.items():
            if (held := _held_in(scene, gauge)) in play[who].gauges:
                play.spend(who, held, points)
            if held in health:
                check_health(play, who)


def price_of(scene: Scene, ability: Ability, rank: int) -> Price:
    pools, due = scene.system.economy.pool_gauges, scene.system.casting.due(scene, ability, rank)
    main = due.pop(pools[0], 0)
    others = {gauge: due.pop(gauge) for gauge in pools[1:] if gauge in due}
    return Price(Cost(main, others), {gauge: points for gauge, points in due.items() if points})


def most_targets(ability: Ability, rank: int) -> int:
    return ability.targets + (ability.per_rank.targets * (rank - ability.rank) if ability.per_rank else 0)


def rank_for(ability: Ability, targets: int) -> int:
    """The lowest rank that has so many targets, or the highest if none has."""
    if targets <= ability.targets or not (ability.per_rank and ability.per_rank.targets):
        return ability.rank
    return min(ability.highest_rank, ability.rank - (ability.targets - targets) // ability.per_rank.targets)


def _held_in(scene: Scene, gauge: str) -> str:
    """The gauge that goes by this name. Where health has several, "health" is the main one."""
    return scene.system.health.gauge(scene.me) if gauge == "health" else gauge


def _in_words(points: int, gauge: str) -> str:
    """So much of a gauge. One point of a gauge with a number in its name is "a", so that the two are not confused."""
    numbered = points == 1 and any(map(str.isdigit, gauge))
    return f"{'a' if numbered else points} {humanize(gauge)}"
