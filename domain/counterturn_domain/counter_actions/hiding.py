"""The price of a check to hide (C36, G42)."""

from counterturn_domain.counter_actions.skills import Check
from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.mechanics import hiding
from counterturn_domain.engine.scene import Scene


class TryToHide(hiding.TryToHide, tag="try_to_hide"):
    """Makes a check to hide, which costs as much as any check of that skill."""

    def cost(self, scene: Scene) -> Cost:
        return Check(hiding.hiding_check(scene)).cost(scene)
