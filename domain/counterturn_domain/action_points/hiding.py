"""The price of a check to hide (A4, G42)."""

from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.mechanics import hiding
from counterturn_domain.engine.scene import Scene


class TryToHide(hiding.TryToHide, tag="try_to_hide"):
    """Makes a check to hide, for 10 AP."""

    def cost(self, scene: Scene) -> Cost:
        return Cost(10)
