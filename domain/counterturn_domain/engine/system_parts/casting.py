"""The part of a rule system that says what the ranks of an ability cost."""

from counterturn_domain.engine.model.content import Sheet
from counterturn_domain.engine.model.definitions import Ability
from counterturn_domain.engine.scene import Scene


class Casting:
    """What abilities are paid with. By default that is their `pay`, and more of it for each higher rank."""

    def due(self, scene: Scene, ability: Ability, rank: int) -> dict[str, int]:
        """What one use at this rank takes from the declarer, by gauge."""
        pools, due = scene.system.economy.pool_gauges, dict(ability.pay)
        if ability.per_rank and rank > ability.rank:
            usual = dict.fromkeys([gauge for gauge in due if gauge not in pools][-1:] or list(due)[-1:], 1)
            for gauge, points in (ability.per_rank.pay or usual).items():
                due[gauge] = due.get(gauge, 0) + points * (rank - ability.rank)
        return due

    def with_ample_means(self, stats: Sheet) -> Sheet:
        """The same sheet, able to pay what `due` adds to any `pay`. The editor tries abilities out on one."""
        return stats

    def ranks_left(self, scene: Scene, ability: Ability) -> list[int] | None:
        """The ranks that the declarer has the means for, lowest first, where each is paid from a gauge of its own."""
        return None
