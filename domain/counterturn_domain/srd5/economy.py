"""The action, the bonus action and the reaction, and when they come back (S3)."""

from counterturn_domain.engine.model import content as common
from counterturn_domain.engine.system_parts.economy import Economy
from counterturn_domain.srd5.content import Sheet


class TurnEconomy(Economy):
    """One of each, and any legendary actions, refilled as their owner's turn starts (S3)."""

    def __init__(self) -> None:
        super().__init__({"action": 1, "bonus_action": 1, "reaction": 1, "legendary": 0})

    def pools(self, stats: common.Sheet) -> dict[str, int]:
        assert isinstance(stats, Sheet)
        usual = {"action": 1, "bonus_action": 1, "reaction": 1}
        return usual | {"legendary": stats.legendary_actions} if stats.legendary_actions else usual
