"""The price of searching, and of disarming a trap (C36, G46, G48)."""

from counterturn_domain.engine.declarations import Cost
from counterturn_domain.engine.scene import Scene
from counterturn_domain.engine.traps import disarming, searching

_PRICE = Cost(2)


class Search(searching.Search, tag="search"):
    """Searches, for 2 actions."""

    def cost(self, scene: Scene) -> Cost:
        return _PRICE


class DisarmTrap(disarming.DisarmTrap, tag="disarm_trap"):
    """Tries to disarm a trap, for as much."""

    def cost(self, scene: Scene) -> Cost:
        return _PRICE
